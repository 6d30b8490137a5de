package io.flatbed.plugin.database.spi;

/** Whose fault a database error is. */
public enum Fault {
  /** A constraint or type refused a value. */
  REFUSED,
  /** The user's own code raised the error on purpose. */
  RAISED,
  /** Another process has the database open, and will soon let go. */
  BUSY,
  OTHER;

  /** Whether, from a statement that writes rows, it means that some of them are bad. */
  public boolean blamesRows() {
    return this == REFUSED || this == RAISED;
  }
}
