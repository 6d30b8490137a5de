package io.flatbed.plugin.text.spi.delimited;

import java.util.Locale;

/** What stands between fields: any text without a line break, or nothing. */
public record Delimiter(String text) {
  /** Reads a delimiter; a tab may also be written as {@code tab} or {@code \t}. */
  public static Delimiter parse(String text) {
    if (text.contains("\n") || text.contains("\r")) {
      throw new IllegalArgumentException("cannot hold a line break");
    }
    return new Delimiter(
        switch (text.toLowerCase(Locale.ROOT)) {
          case "tab", "\\t" -> "\t";
          case "comma" -> ",";
          case "semicolon" -> ";";
          case "pipe" -> "|";
          default -> text;
        });
  }
}
