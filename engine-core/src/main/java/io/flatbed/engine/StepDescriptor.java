package io.flatbed.engine;

import java.util.List;

/**
 * A step that a plugin offers.
 *
 * @param kind its extension point, such as {@code sink}
 * @param plugin the plugin's id
 * @param version the plugin's version
 * @param options with those of the records inside them
 */
public record StepDescriptor(
    String name,
    String kind,
    String doc,
    String plugin,
    String version,
    List<OptionDescriptor> options) {
  /**
   * One option.
   *
   * @param name in full, such as {@code columns.NAME.type}
   * @param takes the kind of value, in words
   * @param byDefault as YAML has it, or empty
   */
  public record OptionDescriptor(
      String name, String takes, boolean required, String byDefault, String doc) {}
}
