package io.flatbed.plugin.ssis.support;

/** Something cannot be converted. It becomes a line under {@code todo}. */
public final class Obstacle extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final String kind;

  /**
   * Names one.
   *
   * @param kind a few words, by which the report counts it
   * @param detail the fact, and what to do
   */
  public Obstacle(String kind, String detail) {
    super(detail, null, false, false);
    this.kind = kind;
  }

  public String kind() {
    return kind;
  }
}
