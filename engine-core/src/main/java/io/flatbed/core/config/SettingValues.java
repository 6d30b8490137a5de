package io.flatbed.core.config;

import io.flatbed.api.problem.PipelineException;
import io.flatbed.engine.Settings;

/**
 * The placeholders that {@link Settings} fill. The operator controls these, so they are not data.
 */
final class SettingValues {
  private SettingValues() {}

  static boolean covers(String placeholder) {
    return placeholder.startsWith("env:") || placeholder.startsWith("var:");
  }

  /** The value of a placeholder that this {@link #covers}. */
  static String of(Settings settings, String placeholder) {
    String name = placeholder.substring(placeholder.indexOf(':') + 1);
    boolean fromEnvironment = placeholder.startsWith("env:");
    String value = (fromEnvironment ? settings.environment() : settings.variables()).get(name);
    if (value == null) {
      throw new PipelineException(
          fromEnvironment
              ? "the environment variable " + name + " is not set"
              : "the variable " + name + " has no value; give it with --var " + name + "=...");
    }
    return value;
  }
}
