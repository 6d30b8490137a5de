package io.flatbed.plugin.text.spi.rows;

import static java.util.stream.Collectors.joining;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import io.flatbed.api.option.Patterns;
import java.util.List;

/** A user's regular expression for the whole text of a row. */
public record RowPattern(Pattern pattern) {
  /** Reads a pattern of RE2, in which a dot also matches a line break. */
  public static RowPattern parse(String text) {
    try {
      return new RowPattern(Pattern.compile(Patterns.requireModest(text), Pattern.DOTALL));
    } catch (PatternSyntaxException e) {
      throw new IllegalArgumentException(
          "is not a regular expression of RE2: " + e.getDescription(), e);
    }
  }

  /**
   * Whether it matches the values with a delimiter between them, or those that are filled with a
   * space.
   */
  boolean matches(List<String> fields, String delimiter) {
    String joined = String.join(delimiter, fields.subList(0, TitleRows.usedWidth(fields)));
    return pattern.matches(joined)
        || pattern.matches(
            fields.stream()
                .map(String::strip)
                .filter(field -> !field.isEmpty())
                .collect(joining(" ")));
  }

  @Override
  public String toString() {
    return pattern.pattern();
  }
}
