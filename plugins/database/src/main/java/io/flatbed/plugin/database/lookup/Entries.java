package io.flatbed.plugin.database.lookup;

import io.flatbed.api.data.Cells;
import java.io.IOException;
import java.util.List;

/** Matches that are found by their keys. It is safe for any thread. */
interface Entries {
  /** For each key its first matches, up to so many. */
  List<List<Match>> find(Cells keys, int most) throws IOException;
}
