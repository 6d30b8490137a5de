package io.flatbed.plugin.text.spi.rows;

/** What becomes of a row that ends early. */
public enum ShortRows {
  REJECT,
  PAD
}
