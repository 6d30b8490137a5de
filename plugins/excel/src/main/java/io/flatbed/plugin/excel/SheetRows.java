package io.flatbed.plugin.excel;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;

/** One reading of a sheet. */
interface SheetRows extends Closeable {
  /** The cells of the next row that has any, from left to right; none at the end and ever after. */
  List<Cell> next() throws IOException;
}
