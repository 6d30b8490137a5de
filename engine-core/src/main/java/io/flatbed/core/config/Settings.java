package io.flatbed.core.config;

import io.flatbed.api.problem.PipelineException;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What comes from outside the pipeline: {@code ${env:X}}, {@code ${var:X}} and {@code
 * --connections}.
 */
public record Settings(
    Map<String, String> environment, Map<String, String> variables, @Nullable Path connections) {
  /** Whether a placeholder is one of these, which the operator controls, rather than data. */
  public static boolean covers(String placeholder) {
    return placeholder.startsWith("env:") || placeholder.startsWith("var:");
  }

  /** The value of a placeholder that this {@link #covers}. */
  public String value(String placeholder) {
    String name = placeholder.substring(placeholder.indexOf(':') + 1);
    boolean fromEnvironment = placeholder.startsWith("env:");
    String value = (fromEnvironment ? environment : variables).get(name);
    if (value == null) {
      throw new PipelineException(
          fromEnvironment
              ? "the environment variable " + name + " is not set"
              : "the variable " + name + " has no value; give it with --var " + name + "=...");
    }
    return value;
  }

  @Override
  public String toString() {
    return "Settings" + variables.keySet();
  }
}
