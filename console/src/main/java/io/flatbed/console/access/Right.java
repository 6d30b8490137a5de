package io.flatbed.console.access;

/** What someone may do with one feed. */
public enum Right {
  VIEW("viewer"),
  SEND("sender"),
  OPERATE("operator"),
  DATA("data");

  private final String key;

  Right(String key) {
    this.key = key;
  }

  /** The key in {@code flatbed.yaml} that gives it. */
  public String key() {
    return key;
  }
}
