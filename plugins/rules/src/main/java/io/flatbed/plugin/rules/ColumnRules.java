package io.flatbed.plugin.rules;

import static java.util.Objects.requireNonNullElse;

import io.flatbed.api.Check;
import io.flatbed.api.Context;
import io.flatbed.api.Option;
import io.flatbed.api.data.Column;
import io.flatbed.api.data.Type;
import io.flatbed.api.problem.PipelineException;
import io.flatbed.api.problem.Problem;
import io.flatbed.plugin.rules.spi.Coercion;
import io.flatbed.plugin.rules.spi.Term;
import io.flatbed.plugin.rules.spi.TextPattern;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The rules of one column. Only {@code required} objects to a null. */
public record ColumnRules(
    @Option("Whether it must have a value.") boolean required,
    @Option("Whether a value may come only once; the first is kept.") boolean unique,
    @Option("The least value.") @Nullable String min,
    @Option("The greatest value.") @Nullable String max,
    @Option("The most characters.") @Nullable Integer maxLength,
    @Option("A regular expression that the whole value must match.") @Nullable TextPattern pattern,
    @Option("The only values allowed.") List<String> oneOf) {

  /** The checks, each of which is safe for any thread. */
  List<Check> bind(Column column, Context context) throws IOException {
    List<Check> checks = new ArrayList<>();
    Coercion coercion = new Coercion(context);
    if (required) {
      checks.add(
          (row, problems) -> {
            if (row.batch().cells(column).length(row.index()) == 0 || row.text(column).isBlank()) {
              problems.reject(
                  Problem.inColumn(
                      column.name(), Problem.REQUIRED, "is empty, but required; fill it in"));
            }
          });
    }
    if (min != null) {
      checks.add(
          bound(column, min, coercion, order -> order >= 0, "too-small", "is less than " + min));
    }
    if (max != null) {
      checks.add(
          bound(column, max, coercion, order -> order <= 0, "too-large", "is more than " + max));
    }
    if (maxLength != null) {
      int most = maxLength;
      checks.add(
          onText(
              column,
              text -> text.codePointCount(0, text.length()) <= most,
              "too-long",
              "is longer than " + most + " characters"));
    }
    if (pattern != null) {
      checks.add(onText(column, pattern::matches, "pattern", "does not have the form " + pattern));
    }
    if (!oneOf.isEmpty()) {
      checks.add(oneOf(column, coercion));
    }
    if (unique) {
      checks.add(Unique.of(column, context));
    }
    return checks;
  }

  private Check oneOf(Column column, Coercion coercion) {
    Set<Object> allowed = new TreeSet<>(Coercion::compare);
    oneOf.forEach(
        value ->
            allowed.add(
                requireNonNullElse(
                    coercion
                        .to(column.type().kind(), literal(value, column.type().kind().isNumeric()))
                        .constant(),
                    value)));
    return onValue(
        column,
        Term.of(column),
        allowed::contains,
        "not-allowed",
        "is not one of " + String.join(", ", oneOf));
  }

  private static Check bound(
      Column column,
      String bound,
      Coercion coercion,
      IntPredicate within,
      String code,
      String objection) {
    List<Term> terms = coercion.alike(List.of(Term.of(column), typed(bound, column, coercion)));
    Object limit = terms.get(1).constant();
    if (limit == null) {
      throw new PipelineException(column.name() + ": min and max need a value");
    }
    return onValue(
        column,
        terms.get(0),
        value -> within.test(Coercion.compare(value, limit)),
        code,
        objection);
  }

  /** A bound that is a number or a date is one, even for a column that is still text. */
  private static Term typed(String bound, Column column, Coercion coercion) {
    boolean untyped = column.type().kind() == Type.Kind.TEXT;
    return untyped && bound.matches("\\d{4}-\\d\\d-\\d\\d.*")
        ? coercion.to(Type.Kind.TIMESTAMP, literal(bound, false))
        : literal(bound, untyped || column.type().kind().isNumeric());
  }

  /** The pipeline's own numbers have a decimal point, whatever its senders' have. */
  private static Term literal(String text, boolean mayBeNumber) {
    return mayBeNumber && text.matches("-?\\d+(\\.\\d+)?")
        ? Term.literal(Type.Kind.DECIMAL, new BigDecimal(text))
        : Term.literal(Type.Kind.TEXT, text);
  }

  private static Check onText(
      Column column, Predicate<String> fits, String code, String objection) {
    return (row, problems) -> {
      if (!row.isNull(column) && !fits.test(row.text(column))) {
        problems.reject(column, code, objection);
      }
    };
  }

  private static Check onValue(
      Column column, Term term, Predicate<Object> fits, String code, String objection) {
    return (row, problems) -> {
      Object value = term.evaluate(row, problems::reject);
      if (value != null && !fits.test(value)) {
        problems.reject(column, code, objection);
      }
    };
  }
}
