package io.flatbed.plugin.database.lookup;

import io.flatbed.api.RecordReader;
import java.io.IOException;

/** Rows that are read whole, to be looked up in. */
interface ReferenceRows {
  /** Reads them. */
  interface Reading {
    void of(RecordReader rows) throws IOException;
  }

  /** How messages call them. */
  String name();

  /** Whether they must be read later than a step is bound, if at all. */
  boolean mustWait();

  void read(Reading reading) throws IOException;
}
