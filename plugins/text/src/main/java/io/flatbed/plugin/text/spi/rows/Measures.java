package io.flatbed.plugin.text.spi.rows;

import static java.util.Objects.requireNonNull;

import io.flatbed.api.Conditions;
import io.flatbed.api.Context;
import io.flatbed.api.convert.Conversion;
import io.flatbed.api.convert.Converter;
import io.flatbed.api.convert.Notation;
import io.flatbed.api.data.Batch;
import io.flatbed.api.data.Cells;
import io.flatbed.api.data.Column;
import io.flatbed.api.data.Row;
import io.flatbed.api.data.Schema;
import io.flatbed.api.data.Type;
import io.flatbed.api.problem.Problem;
import io.flatbed.api.problem.RejectedException;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a file's controls count and add up, and how much each record gives to that. */
final class Measures {
  /** A total that is read wrongly only fails to match, so it can take these without being told. */
  private static final Notation OF_TOTALS =
      new Notation(List.of("$", "\u20ac", "\u00a3"), true, Map.of());

  /**
   * The sum of a field or, with none, a count; of some types, and of details only if they meet a
   * condition.
   */
  record Measure(@Nullable String field, List<String> codes, @Nullable String when) {}

  private final List<String> details;
  private final Context context;
  private final Set<Measure> all = new LinkedHashSet<>();
  private final Map<String, Conditions.Condition> conditions = new HashMap<>();
  private final Map<String, Converter> numbers = new HashMap<>();
  private final int width;

  Measures(RecordTypes types, List<String> columns, Context context) {
    this.context = context;
    width = columns.size();
    details = types.with(RecordType.Role.DETAIL).stream().map(RecordType::code).toList();
    all.add(ofDetails(null));
    for (Control control : types.control().values()) {
      if (control.total() != null) {
        control.summed().map(this::ofDetails).forEach(all::add);
      } else {
        all.add(of(control));
      }
      if (control.when() != null) {
        conditions.computeIfAbsent(control.when(), when -> bind(when, columns));
      }
    }
  }

  Measure ofDetails(@Nullable String field) {
    return new Measure(field, details, null);
  }

  Measure of(Control control) {
    return new Measure(
        control.sum(), control.sum() != null ? details : control.count(), control.when());
  }

  /** What a record adds to each measure; a detail comes with the row that is made of it. */
  Map<Measure, BigDecimal> amountsOf(TextRow record, RecordType type, @Nullable TextRow row) {
    Map<Measure, BigDecimal> amounts = new HashMap<>();
    Map<String, Boolean> met = new HashMap<>();
    for (Measure measure : all) {
      String field = measure.field();
      String when = measure.when();
      if (!measure.codes().contains(type.code())
          || (when != null && row != null && !met.computeIfAbsent(when, any -> meets(when, row)))) {
        continue;
      }
      int position = field == null ? -1 : type.indexOf(field);
      if (field == null) {
        amounts.put(measure, BigDecimal.ONE);
      } else if (position >= 0 && position < record.fields().size()) {
        amounts.put(measure, number(field, record.fields().get(position), record.line()));
      }
    }
    return amounts;
  }

  BigDecimal number(String name, String text, long line) {
    String spelled =
        numbers
            .computeIfAbsent(
                name,
                column ->
                    context.converter(
                        new Column(0, column, Type.TEXT, false),
                        Conversion.strict(column, Type.of(Type.Kind.DECIMAL), "a total", List.of())
                            .in(OF_TOTALS)))
            .convert(text, problem -> unusable(problem, line));
    return spelled == null ? BigDecimal.ZERO : new BigDecimal(spelled);
  }

  private Conditions.Condition bind(String when, List<String> columns) {
    Schema.Builder declared = new Schema.Builder(true);
    columns.forEach(name -> declared.add(name, Type.TEXT));
    return context
        .extension(Conditions.class, Conditions.STANDARD)
        .bind(when, declared.build(), context);
  }

  private boolean meets(String when, TextRow row) {
    List<Cells> cells =
        row.fields().stream()
            .limit(width)
            .map(field -> Cells.repeat(field.isBlank() ? null : field.strip(), 1))
            .toList();
    return requireNonNull(conditions.get(when))
        .holds(
            new Row(Batch.of(cells), 0),
            (origin, problem) -> {
              throw unusable(problem, row.line());
            });
  }

  private static RejectedException unusable(Problem problem, long line) {
    return new RejectedException(
        List.of(
            new Problem(
                    problem.column(),
                    "control-total",
                    problem.message(),
                    problem.summary(),
                    problem.advice())
                .after("on line " + line + " is needed for a control total, but ")));
  }
}
