package io.flatbed.plugin.text.spi.rows;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The last few rows before the one that is being judged. */
public interface RowsAbove {
  /** The most that are asked for. */
  int MOST = 200;

  /**
   * The values of the row so far above, from 1: none if the table starts below it, and null if it
   * is no longer at hand.
   */
  @Nullable List<String> at(int distance);
}
