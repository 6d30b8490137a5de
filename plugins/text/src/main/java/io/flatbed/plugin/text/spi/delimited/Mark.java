package io.flatbed.plugin.text.spi.delimited;

/** One ASCII character with a meaning in the file, or none. */
public record Mark(String text) {
  public static Mark parse(String text) {
    if (!text.matches("\\p{Punct}?")) {
      throw new IllegalArgumentException("must be one punctuation character, or \"\" for none");
    }
    return new Mark(text);
  }
}
