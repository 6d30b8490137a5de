package io.flatbed.plugin.rules.spi;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.temporal.TemporalAccessor;
import java.util.List;

/** The values that a function is given for one row. None is null. */
record Arguments(List<Object> all) {
  Object get(int index) {
    return all.get(index);
  }

  String text(int index) {
    return (String) all.get(index);
  }

  BigDecimal number(int index) {
    return (BigDecimal) all.get(index);
  }

  /** Throws {@link ArithmeticException} unless it fits an int, so that two can be added. */
  long whole(int index) {
    return number(index).intValueExact();
  }

  LocalDate date(int index) {
    return LocalDate.from((TemporalAccessor) all.get(index));
  }
}
