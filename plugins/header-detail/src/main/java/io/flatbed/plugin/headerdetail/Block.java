package io.flatbed.plugin.headerdetail;

import io.flatbed.api.Option;

/** The option {@code block}: a file of whole blocks. */
public record Block(
    @Option(value = "The lines in a block.", form = Option.Form.SHORTHAND) int records,
    @Option(
            value =
                "The character of the lines that fill the last block, each as wide as the line"
                    + " before.",
            byDefault = "9")
        String fill) {
  private static final int LARGEST = 10_000;

  public Block {
    if (records < 1 || records > LARGEST || fill.length() != 1) {
      throw new IllegalArgumentException(
          "records is from 1 to " + LARGEST + ", and fill is one character");
    }
  }

  int fillersAfter(long lines) {
    return Math.floorMod(-lines, records);
  }
}
