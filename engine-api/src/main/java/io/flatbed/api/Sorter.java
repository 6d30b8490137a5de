package io.flatbed.api;

import java.io.IOException;

/** Sorts any number of entries in bounded memory, spilling to the delivery's scratch folder. */
public interface Sorter {
  /** Adds an entry and takes over both arrays. It is safe for any thread. */
  void add(byte[] key, byte[] value) throws IOException;

  /**
   * Reads the entries by key, compared as unsigned bytes; equal keys keep the order in which they
   * were added. Each call starts at the beginning and ends the cursor before it.
   */
  Cursor sorted() throws IOException;

  /** A position among sorted entries, at first before them all. */
  interface Cursor {
    /** Moves to the next entry, if there is one. */
    boolean next() throws IOException;

    /** The current key, which the caller may keep but not change. */
    byte[] key();

    /** The current value, which the caller may keep but not change. */
    byte[] value();
  }
}
