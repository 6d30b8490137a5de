package io.flatbed.plugin.ssis.sql;

import static java.util.stream.Collectors.joining;

import io.flatbed.plugin.ssis.support.Obstacle;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** A table's name, perhaps with its schema and its database. */
public record TableRef(List<String> parts) {
  private static final String DEFAULT_SCHEMA = "dbo";

  /** An unquoted name may have spaces here, since nothing follows it. */
  public static TableRef parse(String text) {
    Cursor cursor = new Cursor(Token.split(text));
    Optional<TableRef> table = cursor.table().filter(any -> cursor.atEnd());
    if (table.isEmpty() && text.matches("[^.\\[\\]\"]*[^.\\[\\]\"\\s][^.\\[\\]\"]*")) {
      return new TableRef(List.of(text.strip()));
    }
    return table.orElseThrow(
        () ->
            new Obstacle(
                "A table's name",
                "it names no table that Flatbed can reach; name one on its connection's server"));
  }

  public String table() {
    return parts.get(parts.size() - 1);
  }

  public String schema() {
    return parts.size() < 2 || parts.get(parts.size() - 2).isEmpty()
        ? DEFAULT_SCHEMA
        : parts.get(parts.size() - 2);
  }

  public boolean isInDefaultSchema() {
    return schema().equalsIgnoreCase(DEFAULT_SCHEMA);
  }

  /** With its schema, and without its database. */
  public TableRef local() {
    return new TableRef(List.of(schema(), table()));
  }

  public String key() {
    return (schema() + "." + table()).toLowerCase(Locale.ROOT);
  }

  public boolean isSameAs(TableRef other) {
    return key().equals(other.key())
        && (parts.size() < 3
            || other.parts.size() < 3
            || parts.get(0).equalsIgnoreCase(other.parts.get(0)));
  }

  /** As SQL has it, where any name may be a keyword. */
  public String sql() {
    return parts.stream().map(part -> part.isEmpty() ? "" : quoted(part)).collect(joining("."));
  }

  public static String quoted(String name) {
    return "[" + name.replace("]", "]]") + "]";
  }

  /** As a pipeline has it. */
  @Override
  public String toString() {
    return parts.stream()
        .map(
            part ->
                part.isEmpty()
                    ? DEFAULT_SCHEMA
                    : part.matches("[\\p{L}_][\\p{L}\\p{N}_]*") ? part : quoted(part))
        .collect(joining("."));
  }
}
