package io.flatbed.core.convert;

import io.flatbed.api.data.CellsBuilder;
import io.flatbed.api.data.Values;

/** Reads the spellings of one type into the one of {@link Values}. It is safe for any thread. */
interface ValueParser {
  /** Reads any spelling of a trimmed value. */
  String parse(String text) throws BadValue;

  /**
   * Reads the usual spellings without making objects. For whatever it accepts it must add to {@code
   * out} just what {@link #parse} would give; otherwise it adds nothing and returns false.
   */
  default boolean parseUsual(byte[] bytes, int from, int to, CellsBuilder out) {
    return false;
  }

  /** The position of the first byte from {@code from} on that is not a digit, or {@code to}. */
  static int skipDigits(byte[] bytes, int from, int to) {
    int at = from;
    while (at < to && bytes[at] >= '0' && bytes[at] <= '9') {
      at++;
    }
    return at;
  }
}
