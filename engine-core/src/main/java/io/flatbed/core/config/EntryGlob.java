package io.flatbed.core.config;

import static java.util.stream.Collectors.joining;

import com.google.re2j.Pattern;

/**
 * A pattern for the name of a file in a delivery, with {@code *} and {@code ?}. It ignores letter
 * case and, unless it has a slash, folders.
 */
public record EntryGlob(String text, Pattern pattern) {
  public static EntryGlob parse(String text) {
    String regex =
        text.codePoints()
            .mapToObj(
                letter ->
                    letter == '*'
                        ? ".*"
                        : letter == '?' ? "." : Pattern.quote(Character.toString(letter)))
            .collect(joining());
    return new EntryGlob(text, Pattern.compile(regex, Pattern.CASE_INSENSITIVE | Pattern.DOTALL));
  }

  public boolean matches(String name) {
    return pattern.matches(text.contains("/") ? name : name.substring(name.lastIndexOf('/') + 1));
  }

  @Override
  public String toString() {
    return text;
  }
}
