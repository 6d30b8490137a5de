package io.flatbed.plugin.database.lookup;

import io.flatbed.api.data.Cells;
import io.flatbed.api.data.Type;
import io.flatbed.plugin.database.spi.ColumnType;
import java.io.IOException;
import java.util.List;

/** What a lookup looks in. It is safe for any thread. */
interface Reference {
  /** The most matches of one key that become rows. */
  int MOST_MATCHES = 1000;

  /** How messages call it. */
  String name();

  /** The type to which each column of a key is converted. */
  List<ColumnType> matched();

  /** The types of the values in a match. */
  List<Type> taken();

  /**
   * For each row of keys, its first matches in their order, up to so many. A key with a null has
   * none.
   */
  List<List<Match>> ask(List<Cells> keys, int most) throws IOException;
}
