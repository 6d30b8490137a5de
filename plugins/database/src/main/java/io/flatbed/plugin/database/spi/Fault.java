package io.flatbed.plugin.database.spi;

import java.util.regex.Pattern;

/** Whose fault a database error is. */
public enum Fault {
  /** A constraint or type refused a value. */
  REFUSED,
  /** The user's own code raised the error on purpose. */
  RAISED,
  /** The database lets no connection in now, but soon will. */
  BUSY,
  OTHER;

  private static final Pattern SERVERS_OWN =
      Pattern.compile(
          "(?i)deadlock (victim|detected)|was deadlocked|\\b(error|msg|number)\\W{0,3}1205\\b|lock"
              + " request time ?out|due to (lock|statement) timeout|could not serialize"
              + " access|aborted due to update conflict|transaction log for database .* is"
              + " full|could not allocate (a new page|space)|could not extend file|permission (was"
              + " )?denied (on|for) |invalid (object|column) name|could not find stored procedure");

  /**
   * Whether the words of a raised error are the server's own, for a fault that it had and that a
   * handler raised again.
   */
  public static boolean isRaisedAgain(String message) {
    return SERVERS_OWN.matcher(message).find();
  }

  /** Whether, from a statement that writes rows, it means that some of them are bad. */
  public boolean blamesRows() {
    return this == REFUSED || this == RAISED;
  }
}
