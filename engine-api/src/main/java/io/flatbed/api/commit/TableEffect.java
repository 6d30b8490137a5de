package io.flatbed.api.commit;

/**
 * What a sink does to a table; from it the engine knows what a second load would do.
 *
 * @param connection the connection's name, which all the sinks of a pipeline must share
 * @param table the table's name, spelled alike by all pipelines that write it
 */
public record TableEffect(String connection, String table, Kind kind) implements Effect {
  /** The ways of changing a table. */
  public enum Kind {
    /** Loading the same content again would double it. */
    APPENDS,
    /** Loading an older delivery after a newer one would undo the newer. */
    UPDATES,
    /** Like {@link #UPDATES}, and rows that the delivery lacks are lost. */
    REPLACES,
    /** Like {@link #UPDATES}, and rows whose key the delivery lacks are deleted or marked. */
    PRUNES;

    /** Whether a delivery must be whole, since what it lacks is taken to be gone. */
    public boolean needsAllRows() {
      return this == REPLACES || this == PRUNES;
    }
  }
}
