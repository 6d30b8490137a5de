package io.flatbed.plugin.database.spi;

/**
 * A column of a table.
 *
 * @param fill what the database puts in it when an INSERT leaves it out
 */
public record TableColumn(String name, ColumnType type, boolean nullable, Fill fill) {
  /** Where a column's value comes from when none is given. */
  public enum Fill {
    NOTHING,
    /** A default, or perhaps a trigger. */
    DEFAULT,
    IDENTITY,
    /** The database works it out, and takes no other. */
    COMPUTED;

    /** From what a catalogue says of a column. */
    public static Fill of(boolean computed, boolean identity, boolean hasDefault) {
      if (computed || identity) {
        return computed ? COMPUTED : IDENTITY;
      }
      return hasDefault ? DEFAULT : NOTHING;
    }
  }
}
