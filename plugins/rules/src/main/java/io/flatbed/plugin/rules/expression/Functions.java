package io.flatbed.plugin.rules.expression;

import static io.flatbed.api.data.Type.Kind.BOOLEAN;
import static io.flatbed.api.data.Type.Kind.DATE;
import static io.flatbed.api.data.Type.Kind.DECIMAL;
import static io.flatbed.api.data.Type.Kind.INTEGER;
import static io.flatbed.api.data.Type.Kind.TEXT;
import static io.flatbed.api.data.Type.Kind.TIMESTAMP;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.flatbed.api.data.Cells;
import io.flatbed.api.data.Type;
import io.flatbed.api.problem.PipelineException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAccessor;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Every function that an expression can call. None reaches anything outside its row. */
final class Functions {
  private static final Map<String, Function<Call, Term>> ALL = new TreeMap<>();

  static {
    ALL.put("COLUMN", call -> Term.of(call.input().column(call.literal(0))));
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
                    values.stream()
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
                values -> number(values, 0).abs()));
    ALL.put(
        "FLOOR",
        call ->
            call.gives(
                INTEGER,
                call.as(DECIMAL),
                values -> number(values, 0).setScale(0, RoundingMode.FLOOR)));
    ALL.put(
        "CEILING",
        call ->
            call.gives(
                INTEGER,
                call.as(DECIMAL),
                values -> number(values, 0).setScale(0, RoundingMode.CEILING)));
    ALL.put(
        "ROUND",
        call ->
            call.gives(
                DECIMAL,
                call.as(DECIMAL, INTEGER),
                values ->
                    number(values, 0)
                        .setScale(number(values, 1).byteValueExact(), RoundingMode.HALF_UP)));

    ALL.put("TEXT", call -> ofText(call, UnaryOperator.identity()));
    ALL.put("UPPER", call -> ofText(call, text -> text.toUpperCase(Locale.ROOT)));
    ALL.put("LOWER", call -> ofText(call, text -> text.toLowerCase(Locale.ROOT)));
    ALL.put("TRIM", call -> ofText(call, text -> Cells.repeat(text, 1).trimmed().text(0)));
    ALL.put(
        "LENGTH",
        call -> call.gives(INTEGER, call.as(TEXT), values -> BigDecimal.valueOf(length(values))));
    ALL.put(
        "LEFT",
        call ->
            call.gives(TEXT, call.as(TEXT, INTEGER), values -> part(values, 0, whole(values, 1))));
    ALL.put(
        "RIGHT",
        call ->
            call.gives(
                TEXT,
                call.as(TEXT, INTEGER),
                values -> part(values, length(values) - whole(values, 1), whole(values, 1))));
    ALL.put(
        "SUBSTRING",
        call ->
            call.gives(
                TEXT,
                call.as(TEXT, INTEGER, INTEGER),
                values -> part(values, whole(values, 1) - 1, whole(values, 2))));
    ALL.put(
        "REPLACE",
        call ->
            call.gives(
                TEXT,
                call.as(TEXT, TEXT, TEXT),
                values -> text(values, 0).replace(text(values, 1), text(values, 2))));
    ALL.put("CONCAT", Functions::joined);
    ALL.put("CONTAINS", call -> ofTwoTexts(call, String::contains));
    ALL.put("STARTS_WITH", call -> ofTwoTexts(call, String::startsWith));
    ALL.put("ENDS_WITH", call -> ofTwoTexts(call, String::endsWith));
    ALL.put("MATCHES", Functions::matches);

    ALL.put("DATE", call -> ofDate(call, DATE, date -> date));
    ALL.put("YEAR", call -> ofDate(call, INTEGER, date -> BigDecimal.valueOf(date.getYear())));
    ALL.put(
        "MONTH", call -> ofDate(call, INTEGER, date -> BigDecimal.valueOf(date.getMonthValue())));
    ALL.put("DAY", call -> ofDate(call, INTEGER, date -> BigDecimal.valueOf(date.getDayOfMonth())));
    ALL.put(
        "ADD_DAYS",
        call ->
            call.gives(
                DATE,
                call.as(DATE, INTEGER),
                values -> ((LocalDate) values.get(0)).plusDays(whole(values, 1))));
    ALL.put(
        "DAYS_BETWEEN",
        call ->
            call.gives(
                INTEGER,
                call.as(DATE, DATE),
                values ->
                    BigDecimal.valueOf(
                        ChronoUnit.DAYS.between(
                            (LocalDate) values.get(0), (LocalDate) values.get(1)))));
    ALL.put("TODAY", call -> call.gives(DATE, call.as(), values -> call.coercion().today()));
  }

  private Functions() {}

  static Set<String> names() {
    return Collections.unmodifiableSet(ALL.keySet());
  }

  static Term compile(Call call) {
    return requireNonNull(ALL.get(call.name())).apply(call);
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
    return call.gives(Coercion.widest(terms), terms, values -> Collections.min(values, order));
  }

  private static Term joined(Call call) {
    List<Term> texts =
        call.arguments().stream().map(term -> call.coercion().to(TEXT, term)).toList();
    return call.givesDespiteNulls(
        TEXT,
        texts,
        row -> texts.stream().map(term -> Objects.toString(term.of(row), "")).collect(joining()));
  }

  private static Term matches(Call call) {
    try {
      TextPattern pattern = TextPattern.parse(call.literal(1));
      return call.gives(BOOLEAN, call.as(TEXT, TEXT), values -> pattern.matches(text(values, 0)));
    } catch (IllegalArgumentException e) {
      throw new PipelineException("the pattern of MATCHES " + e.getMessage());
    }
  }

  private static Term ofText(Call call, UnaryOperator<String> function) {
    return call.gives(TEXT, call.as(TEXT), values -> function.apply(text(values, 0)));
  }

  private static Term ofTwoTexts(Call call, BiPredicate<String, String> test) {
    return call.gives(
        BOOLEAN, call.as(TEXT, TEXT), values -> test.test(text(values, 0), text(values, 1)));
  }

  private static Term ofDate(Call call, Type.Kind kind, Function<LocalDate, Object> function) {
    boolean zoned =
        call.arguments().size() == 1 && call.arguments().get(0).kind() == Type.Kind.TIMESTAMPTZ;
    return call.gives(
        kind,
        zoned ? call.arguments() : call.as(TIMESTAMP),
        values -> function.apply(LocalDate.from((TemporalAccessor) values.get(0))));
  }

  /** So many characters of the first value from a position on, as far as it has them. */
  private static String part(List<Object> values, long from, long count) {
    String text = text(values, 0);
    int start = (int) Math.max(0, Math.min(from, length(values)));
    int end = (int) Math.max(start, Math.min(from + count, length(values)));
    return text.substring(text.offsetByCodePoints(0, start), text.offsetByCodePoints(0, end));
  }

  private static int length(List<Object> values) {
    return text(values, 0).codePointCount(0, text(values, 0).length());
  }

  private static String text(List<Object> values, int index) {
    return (String) values.get(index);
  }

  private static BigDecimal number(List<Object> values, int index) {
    return (BigDecimal) values.get(index);
  }

  private static long whole(List<Object> values, int index) {
    return number(values, index).intValueExact();
  }
}
