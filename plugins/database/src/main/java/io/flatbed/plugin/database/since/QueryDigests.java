package io.flatbed.plugin.database.since;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.flatbed.api.option.Placeholders;
import io.flatbed.api.option.Template;
import java.util.List;
import java.util.UUID;

/**
 * What a mark knows of the query that it was made for.
 *
 * @param text of its SQL
 * @param settings of the variables that went into it
 * @param key of the columns by which its rows are told apart
 */
public record QueryDigests(String text, String settings, String key) {
  /** Those of a mark that an operator has set, which fits any query. */
  static final QueryDigests ANY = new QueryDigests("", "", "");

  static QueryDigests of(Template sql, Placeholders placeholders, List<String> key) {
    return new QueryDigests(
        digest(List.of(sql.toString())),
        digest(
            sql.placeholders().stream()
                .filter(name -> name.startsWith("var:") || name.startsWith("env:"))
                .distinct()
                .sorted()
                .map(placeholders::value)
                .toList()),
        digest(key));
  }

  static QueryDigests parse(String stored) {
    String[] parts = stored.split("/", -1);
    return new QueryDigests(parts[0], parts[1], parts[2]);
  }

  String stored() {
    return String.join("/", text, settings, key);
  }

  private static String digest(List<String> texts) {
    return UUID.nameUUIDFromBytes(String.join("\0", texts).getBytes(UTF_8)).toString();
  }
}
