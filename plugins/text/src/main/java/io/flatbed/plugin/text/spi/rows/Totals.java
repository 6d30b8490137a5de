package io.flatbed.plugin.text.spi.rows;

import io.flatbed.api.Context;
import io.flatbed.api.problem.Problem;
import io.flatbed.api.problem.RejectedException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The counts and sums of a file or group as it was sent, to be held against what it states. */
final class Totals {
  private final RecordTypes types;
  private final Measures measures;
  private final Context context;
  private final Map<Measures.Measure, BigDecimal> totals = new HashMap<>();

  Totals(RecordTypes types, Measures measures, Context context) {
    this.types = types;
    this.measures = measures;
    this.context = context;
  }

  void add(Map<Measures.Measure, BigDecimal> amounts) {
    amounts.forEach((measure, amount) -> totals.merge(measure, amount, BigDecimal::add));
  }

  /** Rejects the delivery if a record states other totals. */
  void check(RecordType type, TextRow record, long recordsInFile) {
    List<Problem> problems = new ArrayList<>();
    for (String field : type.fields()) {
      String name = type.code() + "." + field;
      Control control = types.control().get(name);
      if (control != null) {
        BigDecimal stated =
            measures.number(name, record.fields().get(type.indexOf(field)), record.line());
        String found =
            control.total() == null
                ? total(measures.of(control))
                : control.total().fill(placeholder -> value(placeholder, recordsInFile));
        BigDecimal due =
            found.matches("-?\\d+(\\.\\d+)?") ? control.asStated(new BigDecimal(found)) : null;
        if (due == null || stated.compareTo(due) != 0) {
          problems.add(
              Problem.inColumn(
                      name,
                      "control-total",
                      "on line "
                          + record.line()
                          + " does not match the details, so ask for the file again")
                  .withDetail(
                      "it states "
                          + stated.toPlainString()
                          + ", but "
                          + control
                          + " is "
                          + (due == null ? found : due.toPlainString())));
        }
      }
    }
    if (!problems.isEmpty()) {
      throw new RejectedException(problems);
    }
  }

  private String value(String placeholder, long recordsInFile) {
    return switch (placeholder) {
      case RecordTypes.COUNT -> total(measures.ofDetails(null));
      case RecordTypes.RECORDS -> Long.toString(recordsInFile);
      default ->
          placeholder.startsWith(RecordTypes.SUM)
              ? total(measures.ofDetails(placeholder.substring(RecordTypes.SUM.length())))
              : context.placeholders().value(placeholder);
    };
  }

  private String total(Measures.Measure measure) {
    return totals.getOrDefault(measure, BigDecimal.ZERO).toPlainString();
  }
}
