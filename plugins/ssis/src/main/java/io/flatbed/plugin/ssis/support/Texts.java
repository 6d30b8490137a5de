package io.flatbed.plugin.ssis.support;

import io.flatbed.api.option.Template;
import io.flatbed.api.option.Template.Literal;
import io.flatbed.api.option.Template.Part;
import io.flatbed.api.option.Template.Placeholder;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Builds text with placeholders, in which no text of a package can become one. */
public final class Texts {
  public static final Template FILE_NAME = placeholder("file.name");

  private Texts() {}

  public static Template literal(String text) {
    return join(List.of(new Literal(text)));
  }

  public static Template placeholder(String name) {
    return new Template(List.of(new Placeholder(name)));
  }

  public static Template concat(Template... pieces) {
    return join(Stream.of(pieces).flatMap(piece -> piece.parts().stream()).toList());
  }

  /** Makes one of each run of literals. */
  public static Template join(List<? extends Part> parts) {
    List<Part> joined = new ArrayList<>();
    StringBuilder run = new StringBuilder();
    for (Part part : parts) {
      if (part instanceof Literal literal) {
        run.append(literal.text());
        continue;
      }
      if (run.toString().endsWith("$")) {
        throw new Obstacle(
            "An expression", "it has a $ right before a changing value; write that text yourself");
      } else if (!run.isEmpty()) {
        joined.add(new Literal(run.toString()));
      }
      run.setLength(0);
      joined.add(part);
    }
    if (!run.isEmpty()) {
      joined.add(new Literal(run.toString()));
    }
    return new Template(joined);
  }

  /** The text, if it never changes. */
  public static Optional<String> constant(Template text) {
    return text.placeholders().isEmpty() ? Optional.of(text.toString()) : Optional.empty();
  }

  public static Template mapLiterals(Template text, UnaryOperator<String> change) {
    return join(
        text.parts().stream()
            .map(
                part ->
                    part instanceof Literal literal
                        ? new Literal(change.apply(literal.text()))
                        : part)
            .toList());
  }

  /** What follows a path's last separator. */
  public static Template lastName(Template path) {
    List<Part> name = new ArrayList<>();
    for (Part part : path.parts()) {
      if (part instanceof Literal literal && literal.text().matches("(?s).*[/\\\\].*")) {
        name.clear();
        name.add(new Literal(literal.text().replaceFirst("(?s).*[/\\\\]", "")));
      } else {
        name.add(part);
      }
    }
    return join(name);
  }

  /** As a pipeline spells it. */
  public static String spell(Template text) {
    return mapLiterals(text, Texts::escape).toString();
  }

  public static String escape(String text) {
    return text.replace("${", "$${");
  }
}
