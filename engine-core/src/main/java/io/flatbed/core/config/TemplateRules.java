package io.flatbed.core.config;

import io.flatbed.api.option.DatePattern;
import io.flatbed.api.option.Placeholders;
import io.flatbed.api.option.Template;
import io.flatbed.api.problem.Spelling;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Checks, before anything runs, that a template's placeholders can be filled where it stands. */
public final class TemplateRules {
  private static final List<String> EVERYWHERE =
      List.of(
          "delivery",
          Placeholders.CORRECTS,
          Placeholders.INPUT,
          "file.name",
          "file.stem",
          "file.ext");

  private TemplateRules() {}

  /** Checks a template whose step itself fills the given placeholders. */
  static Template check(Template template, List<String> fills, SettingValues settings) {
    for (String name : template.placeholders()) {
      if (SettingValues.covers(name)) {
        settings.of(name);
      } else if (name.startsWith("time:")) {
        DatePattern.parse(name.substring("time:".length()));
      } else if (!EVERYWHERE.contains(name) && !isFilled(name, fills) && !comesFromTheFile(name)) {
        List<String> choices =
            Stream.of(fills, EVERYWHERE, List.of("time:PATTERN", "env:NAME", "var:NAME"))
                .flatMap(List::stream)
                .toList();
        throw new IllegalArgumentException(
            "${" + name + "} cannot be used here; " + Spelling.hint(name, choices));
      }
    }
    return template;
  }

  /** Fills the text of an option that is settled before any delivery. */
  static String fillSettings(String text, SettingValues settings, Map<String, String> sender) {
    return Template.parse(text)
        .fill(
            name -> {
              if (name.startsWith(Senders.PREFIX) && !sender.isEmpty()) {
                return Senders.cell(sender, name);
              }
              if (!SettingValues.covers(name)) {
                throw new IllegalArgumentException(
                    "only ${env:NAME}, ${var:NAME} and ${secret:NAME} can be used here; for a"
                        + " literal ${ write $${");
              }
              return settings.of(name);
            });
  }

  static boolean isFilled(String name, List<String> fills) {
    return fills.stream()
        .anyMatch(fill -> fill.matches(".*[.:]") ? name.startsWith(fill) : name.equals(fill));
  }

  /**
   * A group of {@code files.match}, or a field that the source defines: known only in a delivery.
   */
  public static boolean comesFromTheFile(String name) {
    return name.indexOf('.') > 0
        && name.lastIndexOf(':', name.indexOf('.')) < 0
        && !name.startsWith(Placeholders.ROW)
        && !name.startsWith("rejects.");
  }
}
