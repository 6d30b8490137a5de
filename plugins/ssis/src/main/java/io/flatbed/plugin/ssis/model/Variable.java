package io.flatbed.plugin.ssis.model;

/**
 * A variable or a parameter.
 *
 * @param name with its namespace, as in {@code User::Path} or {@code $Project::Root}
 * @param value empty if it is secret
 * @param expression empty unless that gives its value
 */
public record Variable(
    String id, String name, DataType type, String value, String expression, boolean secret) {
  public String shortName() {
    return name.substring(name.lastIndexOf(':') + 1);
  }

  public boolean isParameter() {
    return name.startsWith("$");
  }

  /** Whether a task or an expression means it by this. */
  public boolean goesBy(String reference) {
    return name.equals(reference)
        || id.equalsIgnoreCase(reference)
        || (!isParameter() && shortName().equals(reference));
  }
}
