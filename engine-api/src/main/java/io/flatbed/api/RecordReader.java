package io.flatbed.api;

import io.flatbed.api.data.Records;
import io.flatbed.api.data.Schema;
import io.flatbed.api.data.Values;
import io.flatbed.api.problem.RejectedException;
import java.io.Closeable;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One reading of an input. Calls never overlap, but may come from different threads. */
public interface RecordReader extends Closeable {
  /** The columns of every record. */
  Schema schema();

  /**
   * Returns the next few thousand records, or null at the end and on every call after it. The
   * reader must not change them afterwards.
   *
   * @throws RejectedException if the input as a whole turns out to be at fault
   */
  @Nullable Records next() throws IOException;

  /** How the input was written, if it is delimited text and the records carry their raw bytes. */
  default Optional<Layout> layout() {
    return Optional.empty();
  }

  /**
   * Whether the input has real dates among its texts. They are given as {@link Values} spells them,
   * whatever a column's format.
   */
  default boolean hasDateCells() {
    return false;
  }

  /** What stands between the input's fields, if anything. A semicolon hints at decimal commas. */
  default Optional<String> delimiter() {
    return layout().map(Layout::delimiter);
  }
}
