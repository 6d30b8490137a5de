package io.flatbed.core.catalog;

import io.flatbed.api.Option;
import io.flatbed.core.config.OptionSpec;
import io.flatbed.engine.StepDescriptor.OptionDescriptor;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Lists a record's options from its declaration. */
final class OptionList {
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

  private OptionList() {}

  /** A record's options, with those of the records inside it. */
  static List<OptionDescriptor> of(Class<?> record) {
    List<OptionDescriptor> lines = new ArrayList<>();
    addOptions(record, "", new HashSet<>(), lines);
    return lines;
  }

  private static void addOptions(
      Class<?> record, String prefix, Set<String> described, List<OptionDescriptor> lines) {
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
          new OptionDescriptor(
              name, words(type), option.isRequired(), option.byDefault(), option.doc()));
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
