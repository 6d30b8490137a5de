package io.flatbed.plugin.text.spi.delimited;

import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Gives a text's records, a buffer at a time. */
interface Framing extends Closeable {
  /** The next records, or null at the end. */
  @Nullable Frames next() throws IOException;
}
