package io.flatbed.plugin.ssis.model;

import java.util.Map;

/**
 * The properties of anything in a package.
 *
 * @param expressions those that are worked out as the package runs, whatever is stored
 */
public record Settings(Map<String, String> stored, Map<String, String> expressions) {
  /** Newer formats leave out a property that has its default, which is mostly empty. */
  public String text(String name) {
    return stored.getOrDefault(name, "");
  }

  public int number(String name, int otherwise) {
    String text = text(name).strip();
    return text.matches("-?\\d{1,9}") ? Integer.parseInt(text) : otherwise;
  }

  public int number(String name) {
    return number(name, 0);
  }

  public boolean isSet(String name) {
    return text(name).strip().matches("(?i)true|-?1");
  }

  public boolean has(String name) {
    return stored.containsKey(name);
  }
}
