package io.flatbed.core.convert;

import io.flatbed.api.convert.Notation;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads a column that has only some values, each in several spellings. */
final class SpelledValues implements ValueParser {
  private static final int MOST_LISTED = 20;

  private final Map<String, String> bySpelling;
  private final String allowed;
  private final @Nullable ValueParser typed;

  SpelledValues(Notation notation, @Nullable ValueParser typed) {
    bySpelling = notation.bySpelling();
    allowed =
        String.join(", ", bySpelling.keySet().stream().limit(MOST_LISTED).toList())
            + (bySpelling.size() > MOST_LISTED ? ", ..." : "");
    this.typed = typed;
  }

  @Override
  public String parse(String text) throws BadValue {
    String value = bySpelling.get(text);
    if (value == null) {
      throw BadValue.invalid("not-allowed", "is not one of " + allowed + "; correct it")
          .advising("if it is another spelling, list it under values");
    }
    return typed == null ? value : typed.parse(value);
  }
}
