package io.flatbed.plugin.database.spi;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * An update of one table from others.
 *
 * @param table the table to change, which the other parts call {@code t}
 * @param values an expression for each quoted column name
 * @param from the other tables, with their joins
 * @param match how their rows find those of {@code t}
 * @param filter which of their rows take part
 */
public record Update(
    String table, Map<String, String> values, String from, String match, List<String> filter) {
  /** The assignments, joined for a SET clause. */
  public String assignments() {
    return values.entrySet().stream()
        .map(value -> value.getKey() + " = " + value.getValue())
        .collect(joining(", "));
  }

  /** The match and the filter as one condition. */
  public String condition() {
    return Stream.concat(Stream.of(match), filter.stream()).collect(joining(" AND "));
  }
}
