package io.flatbed.plugin.csv.rows;

import io.flatbed.api.Context;
import io.flatbed.api.convert.Conversion;
import io.flatbed.api.convert.Converter;
import io.flatbed.api.data.Column;
import io.flatbed.api.data.Type;
import io.flatbed.api.option.Template;
import io.flatbed.api.problem.Problem;
import io.flatbed.api.problem.RejectedException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The count and sums of some details as they were sent, to be held against what the file states.
 */
final class Totals {
  private final RecordTypes types;
  private final Context context;
  private final Map<String, BigDecimal> sums = new HashMap<>();
  private final Map<String, Converter> numbers;
  private long count;

  Totals(RecordTypes types, Context context) {
    this(types, context, new HashMap<>());
  }

  private Totals(RecordTypes types, Context context, Map<String, Converter> numbers) {
    this.types = types;
    this.context = context;
    this.numbers = numbers;
    types.control().values().stream()
        .flatMap(total -> total.placeholders().stream())
        .filter(name -> name.startsWith(RecordTypes.SUM))
        .forEach(name -> sums.put(name, BigDecimal.ZERO));
  }

  /** Totals of no details yet. */
  Totals fresh() {
    return new Totals(types, context, numbers);
  }

  /** What a detail adds to each sum. */
  Map<String, BigDecimal> amountsOf(TextRow detail, RecordType type) {
    Map<String, BigDecimal> amounts = new HashMap<>();
    for (String sum : sums.keySet()) {
      String field = sum.substring(RecordTypes.SUM.length());
      int position = type.indexOf(field);
      if (position >= 0 && position < detail.fields().size()) {
        amounts.put(sum, number(field, detail.fields().get(position), detail.line()));
      }
    }
    return amounts;
  }

  void add(Map<String, BigDecimal> amounts) {
    count++;
    amounts.forEach((sum, amount) -> sums.merge(sum, amount, BigDecimal::add));
  }

  /** Rejects the delivery if a record states other totals. */
  void check(RecordType type, TextRow record, long recordsInFile) {
    List<Problem> problems = new ArrayList<>();
    for (String field : type.fields()) {
      String name = type.code() + "." + field;
      Template total = types.control().get(name);
      if (total != null) {
        BigDecimal stated = number(name, record.fields().get(type.indexOf(field)), record.line());
        String found = total.fill(placeholder -> value(placeholder, recordsInFile));
        if (!found.matches("-?\\d+(\\.\\d+)?") || stated.compareTo(new BigDecimal(found)) != 0) {
          problems.add(
              Problem.inColumn(
                      name,
                      "control-total",
                      "on line "
                          + record.line()
                          + " does not match the details, so ask for the file again")
                  .withDetail(
                      "it states " + stated.toPlainString() + ", but " + total + " is " + found));
        }
      }
    }
    if (!problems.isEmpty()) {
      throw new RejectedException(problems);
    }
  }

  private String value(String placeholder, long recordsInFile) {
    return switch (placeholder) {
      case RecordTypes.COUNT -> Long.toString(count);
      case RecordTypes.RECORDS -> Long.toString(recordsInFile);
      default ->
          sums.containsKey(placeholder)
              ? sums.get(placeholder).toPlainString()
              : context.placeholders().value(placeholder);
    };
  }

  private BigDecimal number(String name, String text, long line) {
    String spelled =
        numbers
            .computeIfAbsent(
                name,
                column ->
                    context.converter(
                        new Column(0, column, Type.TEXT, false),
                        Conversion.strict(
                            column, Type.of(Type.Kind.DECIMAL), "a total", List.of())))
            .convert(
                text,
                problem -> {
                  String place = "on line " + line + " is needed for a control total, but ";
                  return new RejectedException(
                      List.of(
                          new Problem(
                              name,
                              "control-total",
                              place + problem.message(),
                              place + problem.summary())));
                });
    return spelled == null ? BigDecimal.ZERO : new BigDecimal(spelled);
  }
}
