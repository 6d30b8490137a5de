package io.flatbed.plugin.rules.spi;

import static io.flatbed.api.data.Type.Kind.DATE;
import static io.flatbed.api.data.Type.Kind.INTEGER;
import static io.flatbed.api.data.Type.Kind.TIMESTAMP;

import io.flatbed.api.data.Type;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToIntFunction;

/** The functions of dates. */
final class DateFunctions {
  private DateFunctions() {}

  static void addTo(Map<String, Function<Call, Term>> all) {
    all.put("DATE", call -> ofDate(call, DATE, date -> date));
    all.put("TIMESTAMP", call -> call.as(TIMESTAMP).get(0));
    all.put("YEAR", call -> part(call, LocalDate::getYear));
    all.put("MONTH", call -> part(call, LocalDate::getMonthValue));
    all.put("DAY", call -> part(call, LocalDate::getDayOfMonth));
    all.put("WEEKDAY", call -> part(call, date -> date.getDayOfWeek().getValue()));
    all.put(
        "ADD_DAYS",
        call ->
            call.gives(
                DATE, call.as(DATE, INTEGER), values -> values.date(0).plusDays(values.whole(1))));
    all.put(
        "ADD_MONTHS",
        call ->
            call.gives(
                DATE,
                call.as(DATE, INTEGER),
                values -> values.date(0).plusMonths(values.whole(1))));
    all.put(
        "DAYS_BETWEEN",
        call ->
            call.gives(
                INTEGER,
                call.as(DATE, DATE),
                values ->
                    BigDecimal.valueOf(ChronoUnit.DAYS.between(values.date(0), values.date(1)))));
    all.put(
        "TODAY",
        call -> call.gives(DATE, call.as(), values -> call.coercion().now().toLocalDate()));
    all.put("NOW", call -> call.gives(TIMESTAMP, call.as(), values -> call.coercion().now()));
  }

  private static Term part(Call call, ToIntFunction<LocalDate> part) {
    return ofDate(call, INTEGER, date -> BigDecimal.valueOf(part.applyAsInt(date)));
  }

  private static Term ofDate(Call call, Type.Kind kind, Function<LocalDate, Object> function) {
    boolean zoned =
        call.arguments().size() == 1 && call.arguments().get(0).kind() == Type.Kind.TIMESTAMPTZ;
    return call.gives(
        kind,
        zoned ? call.arguments() : call.as(TIMESTAMP),
        values -> function.apply(values.date(0)));
  }
}
