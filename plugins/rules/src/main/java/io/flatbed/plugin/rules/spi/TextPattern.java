package io.flatbed.plugin.rules.spi;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import io.flatbed.api.option.Patterns;
import org.jspecify.annotations.Nullable;

/** A user's regular expression. RE2 takes time in proportion to the text, whatever either holds. */
public record TextPattern(Pattern pattern) {
  public static TextPattern parse(String text) {
    try {
      return new TextPattern(Pattern.compile(Patterns.requireModest(text)));
    } catch (PatternSyntaxException e) {
      throw new IllegalArgumentException(
          "is not a regular expression of RE2, which has no look-around or back-references: "
              + e.getDescription(),
          e);
    }
  }

  /** Whether the whole text matches. */
  public boolean matches(String text) {
    return pattern.matches(text);
  }

  /** Of the first match anywhere in a text: its first group or, with no groups, all of it. */
  @Nullable String extract(String text) {
    Matcher match = pattern.matcher(text);
    return match.find() ? match.group(Math.min(1, match.groupCount())) : null;
  }

  @Override
  public String toString() {
    return pattern.pattern();
  }
}
