package io.flatbed.plugin.ssis.sql;

import io.flatbed.api.option.Template;
import io.flatbed.plugin.ssis.support.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One piece of T-SQL.
 *
 * @param bound what Flatbed binds in its place, if it is a {@link Kind#VALUE}
 */
record Token(Kind kind, String text, Template bound) {
  private static final Pattern ANY =
      Pattern.compile(
          "(?s)(?<space>\\s++|--[^\\n]*+|/\\*.*?(?:\\*/|\\z))"
              + "|(?<string>[Nn]?'(?:[^']++|'')*+'?)"
              + "|(?<name>\\[(?:[^]]++|]])*+]?|\"(?:[^\"]++|\"\")*+\"?)"
              + "|(?<word>[\\p{L}\\p{N}_@#$]++)|.");

  enum Kind {
    SPACE,
    STRING,
    NAME,
    WORD,
    SYMBOL,
    VALUE
  }

  static Token of(Kind kind, String text) {
    return new Token(kind, text, Texts.literal(text));
  }

  static List<Token> split(String sql) {
    List<Token> tokens = new ArrayList<>();
    for (Matcher found = ANY.matcher(sql); found.find(); ) {
      Kind kind =
          Stream.of(Kind.SPACE, Kind.STRING, Kind.NAME, Kind.WORD)
              .filter(group -> found.group(group.name().toLowerCase(Locale.ROOT)) != null)
              .findFirst()
              .orElse(Kind.SYMBOL);
      tokens.add(of(kind, found.group()));
    }
    return tokens;
  }

  /** Whether it is one of some words or symbols, given as a pattern. */
  boolean is(String words) {
    return (kind == Kind.WORD || kind == Kind.SYMBOL) && text.matches("(?i)" + words);
  }

  boolean isName() {
    return kind == Kind.NAME || kind == Kind.WORD;
  }

  /** A name or a string, without its quotes. */
  String content() {
    if (kind != Kind.NAME && kind != Kind.STRING) {
      return text;
    }
    String quoted = text.replaceFirst("^[Nn]'", "'");
    String end = quoted.substring(quoted.length() - 1);
    return quoted.substring(1, Math.max(1, quoted.length() - 1)).replace(end + end, end);
  }
}
