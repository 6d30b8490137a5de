package io.flatbed.plugin.ssis.expression;

import java.util.Optional;
import java.util.stream.Stream;

/** The parts of a date, under all their names in SSIS. */
enum DatePart {
  YEAR("yyyy|yy|year", "yyyy"),
  QUARTER("qq|q|quarter", ""),
  MONTH("mm|m|month", "M"),
  DAY_OF_YEAR("dy|y|dayofyear", ""),
  DAY("dd|d|day", "d"),
  WEEK("wk|ww|week", ""),
  WEEKDAY("dw|weekday", ""),
  HOUR("hh|hour", "H"),
  MINUTE("mi|n|minute", "m"),
  SECOND("ss|s|second", "s");

  private final String names;
  private final String letters;

  DatePart(String names, String letters) {
    this.names = names;
    this.letters = letters;
  }

  static DatePart named(String name) {
    return Stream.of(values())
        .filter(part -> name.matches("(?i)" + part.names))
        .findFirst()
        .orElseThrow(
            () -> Parser.obstacle("it takes a part of a second, or an unknown part of a date"));
  }

  /** Its pattern, without zeros before it. */
  Optional<String> letters() {
    return Optional.of(letters).filter(given -> !given.isEmpty());
  }
}
