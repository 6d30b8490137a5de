package io.flatbed.engine;

import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a pipeline gets from outside.
 *
 * @param environment the values of <code>${env:NAME}</code>
 * @param variables the values of <code>${var:NAME}</code>
 * @param connections a file of connections, which come before the pipeline's own
 * @param env which of a project's environments is meant; by default the one that {@code
 *     FLATBED_ENV} names
 */
public record Settings(
    Map<String, String> environment,
    Map<String, String> variables,
    @Nullable Path connections,
    @Nullable String env) {
  /** Nothing at all. */
  public static final Settings NONE = new Settings(Map.of(), Map.of(), null);

  /** Names no environment of a project. */
  public Settings(
      Map<String, String> environment, Map<String, String> variables, @Nullable Path connections) {
    this(environment, variables, connections, null);
  }

  /** The process's environment alone. */
  public static Settings ofProcess() {
    return new Settings(System.getenv(), Map.of(), null);
  }

  /** Shows no value, since it may be a password. */
  @Override
  public String toString() {
    return "Settings" + variables.keySet();
  }
}
