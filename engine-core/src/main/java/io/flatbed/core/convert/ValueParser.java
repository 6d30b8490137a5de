package io.flatbed.core.convert;

import io.flatbed.api.data.Cells;
import io.flatbed.api.data.CellsBuilder;
import io.flatbed.api.data.Values;
import io.flatbed.api.data.Words;
import java.util.Optional;

/** Reads the spellings of one type into the one of {@link Values}. It is safe for any thread. */
interface ValueParser {
  /** Reads any spelling of a trimmed value. */
  String parse(String text) throws BadValue;

  /**
   * Reads a whole column without copying it, if its spellings allow that. It must then give just
   * what {@link #parse} would for each value.
   */
  default Optional<Cells> view(Cells cells) {
    return Optional.empty();
  }

  /**
   * Reads the usual spellings without making objects. For whatever it accepts it must add to {@code
   * out} just what {@link #parse} would give; otherwise it adds nothing and returns false.
   */
  default boolean parseUsual(byte[] bytes, int from, int to, CellsBuilder out) {
    return false;
  }

  /** The position of the first byte from {@code from} on that is not a digit, or {@code to}. */
  static int skipDigits(byte[] bytes, int from, int to) {
    if (from <= bytes.length - Long.BYTES) {
      long digitValues = Words.get(bytes, from) ^ Words.repeat((byte) '0');
      long pastNine = (digitValues + Words.repeat((byte) (0x80 - 10))) | digitValues;
      int digits = Words.first(pastNine & Words.TOP_BITS);
      if (digits < Long.BYTES) {
        return Math.min(from + digits, to);
      }
    }
    int at = from;
    while (at < to && bytes[at] >= '0' && bytes[at] <= '9') {
      at++;
    }
    return at;
  }
}
