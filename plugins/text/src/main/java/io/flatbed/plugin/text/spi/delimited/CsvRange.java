package io.flatbed.plugin.text.spi.delimited;

import io.flatbed.api.Layout;
import io.flatbed.api.Source.Ranged;
import io.flatbed.api.data.Records;
import io.flatbed.api.data.Schema;
import io.flatbed.plugin.text.spi.rows.Footer;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Reads one range of a file as a reading of the whole would. It frames and screens some text before
 * the range, so as to start in the same state, and reads on past it far enough to know that no
 * footer begins.
 */
final class CsvRange implements Ranged.RangeReader {
  private static final int RANGES_OF_A_RUN_UP = 2;

  private final RangeFramer framer;
  private final DataFrames data;
  private final Screening screening;
  private final CsvReader reader;
  private final long first;
  private final long end;
  private final long firstLine;
  private final long linesAboveData;
  private DataFrames.@Nullable Slice ahead;
  private String start = "";

  /**
   * Unless the range is the file's first, its framer must skip no lines, and its screening expect
   * no header.
   */
  CsvRange(
      RangeFramer framer,
      Ranged.Range range,
      Head head,
      Layout layout,
      Screening screening,
      Footer footer) {
    this.framer = framer;
    this.screening = screening;
    first = range.from() / Framer.USUAL_BUFFER;
    end = range.to() / Framer.USUAL_BUFFER;
    firstLine = range.linesBefore() + 1;
    linesAboveData = first == 0 ? Math.max(head.lastLine(), head.linesSkipped()) : 0;
    framer.runUpTo(first, firstLine, RANGES_OF_A_RUN_UP, end);
    data =
        new DataFrames(
            framer, first == 0 ? head.lastLine() : 0, new Fields(head.dialect()), footer);
    data.countFrom(first, range.recordsBefore());
    reader = new CsvReader(new Own(), head, layout, screening);
  }

  /** Goes up to the range's first record. */
  CsvRange runUp(int mostRecords) throws IOException {
    try {
      while ((ahead = data.next(mostRecords)) != null && ahead.frames().range < first) {
        screening.screen(ahead);
      }
    } catch (IOException | RuntimeException e) {
      close();
      throw e;
    }
    start = stateAt(first).orElse("unknown");
    return this;
  }

  @Override
  public String start() {
    return start;
  }

  @Override
  public Optional<Ranged.End> end() {
    Optional<Long> lines =
        framer
            .startOf(end)
            .map(reached -> reached.line() - firstLine)
            .filter(count -> !data.hasEnded() && count > linesAboveData);
    return lines.flatMap(count -> stateAt(end).map(state -> new Ranged.End(state, count)));
  }

  private Optional<String> stateAt(long range) {
    return framer
        .startOf(range)
        .flatMap(reached -> screening.state().map(state -> reached.seam() + " " + state));
  }

  @Override
  public Schema schema() {
    return reader.schema();
  }

  @Override
  public Optional<Layout> layout() {
    return reader.layout();
  }

  @Override
  public @Nullable Records next() throws IOException {
    return reader.next();
  }

  @Override
  public void close() throws IOException {
    data.close();
  }

  /** The slices of the range itself. */
  private final class Own implements Slices {
    @Override
    public DataFrames.@Nullable Slice next(int most) throws IOException {
      DataFrames.Slice slice = ahead;
      if (slice == null || slice.frames().range >= end) {
        return null;
      }
      ahead = data.next(most);
      return slice;
    }

    @Override
    public void close() throws IOException {
      data.close();
    }
  }
}
