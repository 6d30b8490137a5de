package io.flatbed.plugin.ssis.scope;

import io.flatbed.api.option.Template;
import io.flatbed.plugin.ssis.support.Texts;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The keys of a connection string, in small letters, with their values as a pipeline spells them.
 */
public record ConnectionString(Map<String, String> values) {
  private static final Pattern PAIR =
      Pattern.compile("\\G[\\s;]*+([^=;]++)=\\s*+(?:\"([^\"]*+)\"|'([^']*+)'|([^;]*+))");

  public static ConnectionString parse(Template text) {
    Map<String, String> values = new HashMap<>();
    for (Matcher pair = PAIR.matcher(Texts.spell(text)); pair.find(); ) {
      values.put(
          pair.group(1).strip().toLowerCase(Locale.ROOT),
          Stream.of(pair.group(2), pair.group(3), pair.group(4))
              .filter(Objects::nonNull)
              .findFirst()
              .orElse("")
              .strip());
    }
    return new ConnectionString(values);
  }

  /** The value of the first key that it has. */
  public Template get(String... keys) {
    return Template.parse(
        Stream.of(keys).map(values::get).filter(Objects::nonNull).findFirst().orElse(""));
  }
}
