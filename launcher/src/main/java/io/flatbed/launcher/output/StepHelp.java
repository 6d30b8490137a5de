package io.flatbed.launcher.output;

import io.flatbed.api.Option;
import io.flatbed.core.config.OptionSpec;
import io.flatbed.core.plugin.InstalledPlugin;
import io.flatbed.core.plugin.InstalledStep;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Describes steps from their declarations. */
public final class StepHelp {
  private static final Map<String, String> TYPE_WORDS =
      Map.ofEntries(
          Map.entry("boolean", "true or false"),
          Map.entry("Boolean", "true or false"),
          Map.entry("int", "number"),
          Map.entry("Integer", "number"),
          Map.entry("long", "number"),
          Map.entry("Long", "number"),
          Map.entry("BigDecimal", "number"),
          Map.entry("Duration", "time"),
          Map.entry("ByteSize", "size"),
          Map.entry("Template", "template"),
          Map.entry("Named", "connection"),
          Map.entry("Type", "type"));

  /** An option under its full name, such as {@code columns.NAME.type}. */
  public record Line(String name, String type, String byDefault, String doc) {}

  private StepHelp() {}

  /** Each plugin and its steps. */
  public static String list(List<InstalledStep> steps) {
    StringBuilder text = new StringBuilder();
    InstalledPlugin plugin = null;
    for (InstalledStep step : steps) {
      if (!step.plugin().equals(plugin)) {
        plugin = step.plugin();
        text.append(plugin.id()).append(' ').append(plugin.version()).append('\n');
      }
      text.append("  %-11s %-14s %s\n".formatted(step.kind(), step.name(), step.doc()));
    }
    return text + "\nflatbed plugins NAME shows a step's options.";
  }

  /** One step and its options. */
  public static String details(InstalledStep step) {
    StringBuilder text =
        new StringBuilder(
            "%s (%s of the plugin %s)\n%s"
                .formatted(step.name(), step.kind(), step.plugin().id(), step.doc()));
    for (Line line : options(step.type())) {
      text.append(
          "\n  %s: %s%s\n      %s"
              .formatted(
                  line.name(),
                  line.type(),
                  line.byDefault().isEmpty() ? "" : " (" + line.byDefault() + ")",
                  line.doc()));
    }
    return text.toString();
  }

  /** A record's options, with those of the records inside it. */
  public static List<Line> options(Class<?> record) {
    List<Line> lines = new ArrayList<>();
    addOptions(record, "", new HashSet<>(), lines);
    return lines;
  }

  private static void addOptions(
      Class<?> record, String prefix, Set<String> described, List<Line> lines) {
    for (OptionSpec option : OptionSpec.written(record)) {
      // An option that holds its own kind, as children does, is described once.
      if (!described.add(option.name() + option.doc())) {
        continue;
      }
      boolean inline =
          option.form() == Option.Form.INLINE && OptionSpec.raw(option.type()) == Map.class;
      Type type = inline ? OptionSpec.element(option.type()) : option.type();
      String name = prefix + (inline ? "NAME" : option.name());
      lines.add(
          new Line(
              name,
              words(type),
              option.isRequired()
                  ? "required"
                  : option.byDefault().isEmpty() ? "" : "default " + option.byDefault(),
              option.doc()));
      while (OptionSpec.raw(type) == List.class || OptionSpec.raw(type) == Map.class) {
        name += OptionSpec.raw(type) == Map.class ? ".NAME" : "";
        type = OptionSpec.element(type);
      }
      if (OptionSpec.hasOptions(OptionSpec.raw(type))) {
        addOptions(OptionSpec.raw(type), name + ".", described, lines);
      }
    }
  }

  private static String words(Type type) {
    Class<?> raw = OptionSpec.raw(type);
    if (raw == List.class || raw == Map.class) {
      return (raw == List.class ? "list of " : "names with ") + words(OptionSpec.element(type));
    } else if (raw.isEnum()) {
      return String.join(", ", OptionSpec.choices(raw));
    }
    return OptionSpec.hasOptions(raw)
        ? "options"
        : TYPE_WORDS.getOrDefault(raw.getSimpleName(), "text");
  }
}
