package io.flatbed.plugin.text.spi.delimited;

/**
 * All that a framer must know to start where a range does.
 *
 * @param overlap how many of the range's bytes belong to a record that began before it
 * @param afterGap whether the record before its first was passed over
 */
record Seam(long overlap, boolean afterGap) {
  static final Seam NONE = new Seam(0, false);

  /** A record's own equals goes through method handles, which are slow until Java compiles them. */
  boolean isAt(Seam other) {
    return overlap == other.overlap && afterGap == other.afterGap;
  }
}
