package io.flatbed.plugin.database.spi;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A table's name as a pipeline writes it: {@code orders}, {@code dbo.orders} or {@code [My
 * Orders]}.
 */
public record TableName(List<Part> parts) {
  private static final Pattern PART =
      Pattern.compile(
          "\\G(?:\\[((?:[^]]|]])++)]|\"((?:[^\"]|\"\")++)\"|([^.\\[\\]\"]++))(?:\\.(?!\\z)|\\z)");

  /** A database, schema or table; one that was quoted is taken to the letter. */
  public record Part(String text, boolean quoted) {}

  public static TableName parse(String text) {
    List<Part> parts = new ArrayList<>();
    int end = 0;
    for (Matcher part = PART.matcher(text); part.find(); end = part.end()) {
      if (part.group(3) != null) {
        parts.add(new Part(part.group(3).strip(), false));
      } else {
        parts.add(
            new Part(
                part.group(1) != null
                    ? part.group(1).replace("]]", "]")
                    : part.group(2).replace("\"\"", "\""),
                true));
      }
    }
    if (end < text.length() || parts.isEmpty() || parts.size() > 3) {
      throw new IllegalArgumentException(
          "\""
              + text
              + "\" is not a table's name; write it like orders, dbo.orders, sales.dbo.orders or"
              + " \"[dbo].[My Orders]\"");
    }
    return new TableName(List.copyOf(parts));
  }

  public Optional<Part> database() {
    return parts.size() > 2 ? Optional.of(parts.get(0)) : Optional.empty();
  }

  public Optional<Part> schema() {
    return parts.size() > 1 ? Optional.of(parts.get(parts.size() - 2)) : Optional.empty();
  }

  public Part table() {
    return parts.get(parts.size() - 1);
  }

  @Override
  public String toString() {
    return parts.stream().map(Part::text).collect(joining("."));
  }
}
