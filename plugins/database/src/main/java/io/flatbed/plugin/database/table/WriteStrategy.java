package io.flatbed.plugin.database.table;

import io.flatbed.api.commit.TableEffect;
import java.io.IOException;
import java.sql.SQLException;

/** How one {@link Mode} takes rows to a table, in the moves that a {@link Merge} offers. */
interface WriteStrategy {
  /** Which rows a strategy inserts. */
  enum Inserts {
    /** So the delivery must have all that a new row needs, and needs no key. */
    EVERY_ROW,
    UNKNOWN_KEYS,
    NOTHING
  }

  /** What loading the same content again would do. */
  TableEffect.Kind effect();

  Inserts inserts();

  /** Runs once, before any table of the sink is written. */
  default void makeWay(Removal tables) throws SQLException {}

  /** Runs before the keys that the table has are looked for. */
  default void beforeFinding(Merge table) throws SQLException {}

  /** Runs for parents before their children. */
  void write(Merge table) throws SQLException, IOException;
}
