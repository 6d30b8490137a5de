package io.flatbed.plugin.text.spi.delimited;

import io.flatbed.api.data.Words;

/** Finds, eight bytes at once, those that may have a meaning in delimited text. */
public final class SpecialBytes {
  private static final long ONES = Words.repeat((byte) 1);
  private static final long PAST_LINE_ENDS = Words.repeat((byte) ('\r' + 1));

  private final long ones;
  private final long others;

  /** The top bits, unless a byte that is sought has its own set. */
  private final long ruledOut;

  /** Seeks line ends and two more bytes, such as a quote and the first of a delimiter. */
  public SpecialBytes(byte one, byte other) {
    ones = Words.repeat(one);
    others = Words.repeat(other);
    ruledOut = (one | other) < 0 ? 0 : Words.TOP_BITS;
  }

  /** Marks, as {@link Words} does, each byte that is sought and perhaps some others. */
  public long in(long word) {
    return (((word ^ ones) - ONES) | ((word ^ others) - ONES) | (word - PAST_LINE_ENDS))
        & ~(word & ruledOut)
        & Words.TOP_BITS;
  }
}
