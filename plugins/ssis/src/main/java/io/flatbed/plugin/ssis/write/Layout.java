package io.flatbed.plugin.ssis.write;

import io.flatbed.api.option.Template;
import io.flatbed.plugin.init.spi.YamlWriter;
import io.flatbed.plugin.ssis.draft.Options;
import io.flatbed.plugin.ssis.draft.Step;
import io.flatbed.plugin.ssis.support.Texts;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Lays options out as YAML: on one line where that is short, and otherwise below each other. */
final class Layout {
  private static final int WIDEST_INLINE = 84;

  /** The option that these may be given by alone. */
  private static final Map<String, String> SHORTHANDS =
      Map.of("sort", "by", "query", "sql", "table", "name", "files", "path");

  private Layout() {}

  static YamlWriter of(Options options) {
    YamlWriter yaml = new YamlWriter();
    options.entries().forEach((key, value) -> put(yaml, key, value));
    return yaml;
  }

  static void put(YamlWriter yaml, String key, Object given) {
    Object value = shortened(key, given);
    Object plain = plain(value);
    if (value instanceof Step step) {
      yaml.section(key, step(step));
    } else if (plain instanceof String text && text.contains("\n")) {
      yaml.lines(key, text);
    } else if (value instanceof List<?> items
        && !areNames(items)
        && (!fits(plain) || items.stream().anyMatch(Step.class::isInstance))) {
      yaml.section(key, list(items));
    } else if (value instanceof Options options && !(fits(plain) && isFlat(options))) {
      yaml.section(key, of(options));
    } else if (value instanceof Map<?, ?> map && !fits(plain)) {
      YamlWriter entries = new YamlWriter();
      map.forEach((name, inner) -> put(entries, name.toString(), inner));
      yaml.section(key, entries);
    } else {
      yaml.entry(key, plain);
    }
  }

  private static YamlWriter list(List<?> items) {
    YamlWriter yaml = new YamlWriter();
    for (Object item : items) {
      if (item instanceof Step step && step.is(Step.GAP)) {
        yaml.comment("To do: " + step.options().entries().get("name"));
      } else if (item instanceof Step step) {
        yaml.item(step(step));
      } else if (item instanceof Options options && !(fits(plain(item)) && isFlat(options))) {
        yaml.item(of(options));
      } else {
        yaml.item(plain(item));
      }
    }
    return yaml;
  }

  private static YamlWriter step(Step step) {
    return step.is(Step.GAP)
        ? new YamlWriter().comment("To do")
        : of(Options.of(step.name(), step.options()));
  }

  private static Object shortened(String key, Object value) {
    if (value instanceof Options options && options.entries().size() == 1) {
      return options.entries().getOrDefault(SHORTHANDS.getOrDefault(key, ""), value);
    }
    return key.matches("before|after") && value instanceof List<?> scripts && scripts.size() == 1
        ? scripts.get(0)
        : value;
  }

  /** However many there are, they read best in a row. */
  private static boolean areNames(List<?> items) {
    return items.stream()
        .allMatch(item -> item instanceof String name && name.length() <= WIDEST_INLINE / 2);
  }

  private static boolean isFlat(Options options) {
    return options.entries().values().stream()
        .noneMatch(
            value ->
                value instanceof Step
                    || (value instanceof List<?> items
                        && items.stream().anyMatch(Step.class::isInstance)));
  }

  /** Expressions read badly in the quotes that brackets would need. */
  private static boolean fits(Object plain) {
    String text = plain.toString();
    return text.length() <= WIDEST_INLINE
        && !text.contains("\n")
        && !(text.contains("\"") && text.length() > WIDEST_INLINE / 2);
  }

  /** Text, numbers, lists and maps, in which only a template holds placeholders. */
  private static Object plain(Object value) {
    if (value instanceof Template template) {
      return Texts.spell(template);
    } else if (value instanceof String text) {
      return Texts.escape(text);
    } else if (value instanceof Step step) {
      return Map.of(step.name(), plain(step.options()));
    } else if (value instanceof Options options) {
      return plain(options.entries());
    } else if (value instanceof Map<?, ?> map) {
      Map<Object, Object> entries = new LinkedHashMap<>();
      map.forEach((key, inner) -> entries.put(key, plain(inner)));
      return entries;
    }
    return value instanceof Collection<?> items
        ? items.stream().map(Layout::plain).toList()
        : value;
  }
}
