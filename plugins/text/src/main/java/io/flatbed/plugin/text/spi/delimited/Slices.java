package io.flatbed.plugin.text.spi.delimited;

import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Gives the records of a file that are data, some at a time. */
interface Slices extends Closeable {
  /** The next records, at most so many; null at the end. */
  DataFrames.@Nullable Slice next(int most) throws IOException;
}
