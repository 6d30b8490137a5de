package io.flatbed.api.option;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** Text with {@code ${...}} placeholders, parsed once so that data is never searched for them. */
public record Template(List<Part> parts) {
  /** Copies the parts. */
  public Template {
    parts = List.copyOf(parts);
  }

  /** A piece of a template. */
  public sealed interface Part permits Literal, Placeholder {}

  /** Text as the operator wrote it. */
  public record Literal(String text) implements Part {}

  /** What stood between the braces, such as {@code file.name} or {@code time:yyyy}. */
  public record Placeholder(String name) implements Part {}

  /** Splits text at its placeholders. A doubled dollar sign before a brace stands for itself. */
  public static Template parse(String text) {
    List<Part> parts = new ArrayList<>();
    int done = 0;
    for (int open = text.indexOf("${"); open >= 0; open = text.indexOf("${", done)) {
      if (open > done && text.charAt(open - 1) == '$') {
        parts.add(new Literal(text.substring(done, open) + "{"));
        done = open + 2;
        continue;
      }
      int close = text.indexOf('}', open);
      if (close < 0) {
        throw new IllegalArgumentException(
            "a placeholder has no closing }; for a literal ${ write $${");
      }
      if (open > done) {
        parts.add(new Literal(text.substring(done, open)));
      }
      parts.add(new Placeholder(text.substring(open + 2, close)));
      done = close + 1;
    }
    if (done < text.length()) {
      parts.add(new Literal(text.substring(done)));
    }
    return new Template(parts);
  }

  /** The names of the placeholders, in order. */
  public List<String> placeholders() {
    return parts.stream()
        .filter(Placeholder.class::isInstance)
        .map(part -> ((Placeholder) part).name())
        .toList();
  }

  /** Joins the parts, asking for each placeholder's value by its name. */
  public String fill(UnaryOperator<String> values) {
    StringBuilder text = new StringBuilder();
    for (Part part : parts) {
      text.append(
          part instanceof Literal literal
              ? literal.text()
              : values.apply(((Placeholder) part).name()));
    }
    return text.toString();
  }

  @Override
  public String toString() {
    return fill(name -> "${" + name + "}");
  }
}
