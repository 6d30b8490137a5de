package io.flatbed.plugin.ssis.draft;

import io.flatbed.api.option.Template;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Keys and values in the order in which they are written. A value is text, a {@link Template}, a
 * number, a boolean, a {@link Step}, further options, or a list or map of these.
 */
public record Options(Map<String, Object> entries) {
  public static Options none() {
    return new Options(new LinkedHashMap<>());
  }

  public static Options of(String key, Object value) {
    return none().with(key, value);
  }

  public Options with(String key, Object value) {
    entries.put(key, value);
    return this;
  }

  public Options withIf(boolean wanted, String key, Object value) {
    return wanted ? with(key, value) : this;
  }

  /** Leaves out empty text, and an empty list, map or options. */
  public Options withAny(String key, Object value) {
    Object content = value instanceof Options options ? options.entries : value;
    return withIf(
        !content.equals("") && !content.equals(List.of()) && !content.equals(Map.of()), key, value);
  }

  public Options withAll(Options others) {
    entries.putAll(others.entries);
    return this;
  }

  public boolean has(String key) {
    return entries.containsKey(key);
  }

  /** Every template in a value. */
  public static Stream<Template> templatesIn(Object value) {
    if (value instanceof Template template) {
      return Stream.of(template);
    } else if (value instanceof Step step) {
      return templatesIn(step.options());
    } else if (value instanceof Options options) {
      return templatesIn(options.entries.values());
    } else if (value instanceof Map<?, ?> map) {
      return templatesIn(map.values());
    }
    return value instanceof Collection<?> items
        ? items.stream().flatMap(Options::templatesIn)
        : Stream.empty();
  }
}
