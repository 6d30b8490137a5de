package io.flatbed.plugin.sort;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A column to sort by, written {@code total} or {@code total desc}. */
public record Order(String column, boolean descending) {
  private static final Pattern DIRECTION = Pattern.compile("(?is)(.*\\S)\\s+(asc|desc)");

  public static Order parse(String text) {
    Matcher form = DIRECTION.matcher(text.strip());
    return form.matches()
        ? new Order(form.group(1), form.group(2).equalsIgnoreCase("desc"))
        : new Order(text, false);
  }
}
