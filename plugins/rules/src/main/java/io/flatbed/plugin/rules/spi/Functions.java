package io.flatbed.plugin.rules.spi;

import static io.flatbed.api.data.Type.Kind.BOOLEAN;
import static io.flatbed.api.data.Type.Kind.DECIMAL;
import static io.flatbed.api.data.Type.Kind.INTEGER;
import static io.flatbed.api.data.Type.Kind.TEXT;

import io.flatbed.api.problem.PipelineException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;

/**
 * Every function that an expression can call, and among them those of logic and numbers. None
 * reaches anything outside its row.
 */
final class Functions {
  private static final Map<String, Function<Call, Term>> ALL = new TreeMap<>();

  static {
    ALL.put("COLUMN", call -> Term.of(call.input().column(call.literal(0))));
    ALL.put(
        "LINE",
        call ->
            call.givesDespiteNulls(
                INTEGER,
                call.as(),
                row -> BigDecimal.valueOf(call.coercion().firstLine(row.origin()))));
    ALL.put(
        RowNumbers.FUNCTION,
        call -> {
          throw new PipelineException(
              "ROW_NUMBER() takes no arguments, and works in derive, filter and assert; derive a"
                  + " column from it first");
        });
    ALL.put(
        "IS_NULL",
        call -> {
          Term value = call.as(TEXT).get(0);
          return call.givesDespiteNulls(BOOLEAN, List.of(), row -> value.of(row) == null);
        });
    ALL.put(
        "NOT", call -> call.gives(BOOLEAN, call.as(BOOLEAN), values -> !(Boolean) values.get(0)));
    ALL.put("IF", Functions::choice);
    ALL.put("COALESCE", Functions::firstValue);
    ALL.put(
        "IN",
        call ->
            call.gives(
                BOOLEAN,
                call.alike(0, 2),
                values ->
                    values.all().stream()
                        .skip(1)
                        .anyMatch(value -> Coercion.compare(values.get(0), value) == 0)));
    ALL.put("MIN", call -> extreme(call, Coercion::compare));
    ALL.put("MAX", call -> extreme(call, Collections.reverseOrder(Coercion::compare)));
    ALL.put("NUMBER", call -> call.as(DECIMAL).get(0));
    ALL.put(
        "ABS",
        call ->
            call.gives(
                Coercion.widest(call.as(DECIMAL)),
                call.as(DECIMAL),
                values -> values.number(0).abs()));
    ALL.put("FLOOR", call -> whole(call, RoundingMode.FLOOR));
    ALL.put("CEILING", call -> whole(call, RoundingMode.CEILING));
    ALL.put("ROUND", call -> toDecimals(call, RoundingMode.HALF_UP));
    ALL.put(
        "TRUNC",
        call ->
            call.arguments().size() == 1
                ? whole(call, RoundingMode.DOWN)
                : toDecimals(call, RoundingMode.DOWN));
    ALL.put(
        "REAL", call -> call.gives(DECIMAL, call.as(DECIMAL), values -> real(values.number(0))));
    ALL.put("FORMAT", Formatting::of);
    TextFunctions.addTo(ALL);
    DateFunctions.addTo(ALL);
  }

  private Functions() {}

  static Set<String> names() {
    return Collections.unmodifiableSet(ALL.keySet());
  }

  static Term compile(Call call) {
    Function<Call, Term> function = ALL.get(call.name());
    if (function == null) {
      throw new PipelineException(
          call.name() + " cannot stand inside another function of many rows");
    }
    return function.apply(call);
  }

  private static Term choice(Call call) {
    Term condition = call.as(BOOLEAN, TEXT, TEXT).get(0);
    List<Term> results = call.alike(1, 3);
    return call.givesDespiteNulls(
        Coercion.widest(results),
        results,
        row -> results.get(Boolean.TRUE.equals(condition.of(row)) ? 0 : 1).of(row));
  }

  private static Term firstValue(Call call) {
    List<Term> terms = call.alike(0, 2);
    return call.givesDespiteNulls(
        Coercion.widest(terms),
        terms,
        row ->
            terms.stream()
                .map(term -> term.of(row))
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null));
  }

  private static Term extreme(Call call, Comparator<Object> order) {
    List<Term> terms = call.alike(0, 2);
    return call.gives(
        Coercion.widest(terms),
        terms,
        values ->
            Collections.min(
                values.all(),
                (one, other) -> {
                  terms.stream()
                      .flatMap(term -> Coercion.misordered(term, one, other).stream())
                      .findFirst()
                      .ifPresent(
                          problem -> {
                            throw new EvaluationException(problem);
                          });
                  return order.compare(one, other);
                }));
  }

  private static Term whole(Call call, RoundingMode mode) {
    return call.gives(INTEGER, call.as(DECIMAL), values -> values.number(0).setScale(0, mode));
  }

  private static Term toDecimals(Call call, RoundingMode mode) {
    return call.gives(
        DECIMAL,
        call.as(DECIMAL, INTEGER),
        values -> values.number(0).setScale(values.number(1).byteValueExact(), mode));
  }

  /** A number that no 32-bit float comes near stays as it is, for its table to refuse. */
  private static BigDecimal real(BigDecimal number) {
    float nearest = number.floatValue();
    return Float.isFinite(nearest) ? new BigDecimal(Float.toString(nearest)) : number;
  }
}
