package io.flatbed.plugin.database.lookup;

import java.io.IOException;
import java.util.List;

/** Values that are found by their keys. It is safe for any thread. */
interface Entries {
  /** The values of a key's first entries, up to so many. */
  List<byte[]> find(byte[] key, int most) throws IOException;
}
