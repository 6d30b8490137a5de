package io.flatbed.plugin.text.spi.delimited;

import io.flatbed.api.Input;
import io.flatbed.api.RecordReader;
import io.flatbed.api.data.CellsBuilder;
import io.flatbed.api.data.Records;
import io.flatbed.api.data.Schema;
import io.flatbed.api.option.Limits;
import io.flatbed.api.problem.RejectedException;
import io.flatbed.plugin.text.spi.rows.NotText;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Every record of a delimited file as one text, untouched but for its line end. */
public final class RawRecords implements RecordReader {
  private final Framer framer;

  private final Set<String> lineEnds = new HashSet<>();

  private RawRecords(Framer framer) {
    this.framer = framer;
  }

  /** Finds records just as the source with these options does, titles and blank rows included. */
  public static RawRecords open(DelimitedText options, Input input, Limits limits)
      throws IOException {
    NotText.refuse(input);
    CsvDialect dialect = options.dialect(",");
    long skipped = 0;
    try {
      Head head = new HeadFinder(options, limits).find(input);
      dialect = head.dialect();
      skipped = head.linesSkipped();
    } catch (RejectedException e) {
      // A file with a bad header is still worth keeping; parsing it will reject it.
    }
    return new RawRecords(new Framer(input.openText(options.encoding()), dialect, skipped, limits));
  }

  /** How the records that have been read ended. */
  public Set<String> lineEnds() {
    return Set.copyOf(lineEnds);
  }

  @Override
  public Schema schema() {
    return Schema.ofText(List.of("record"));
  }

  @Override
  public @Nullable Records next() throws IOException {
    Frames frames = framer.next();
    if (frames == null) {
      return null;
    }
    CellsBuilder records =
        new CellsBuilder(frames.count, frames.start(frames.count) - frames.start(0));
    long[] lines = new long[frames.count];
    for (int record = 0; record < frames.count; record++) {
      records.append(frames.bytes, frames.start(record), frames.end(record)).end();
      lines[record] = frames.line(record);
    }
    lineEnds.add(frames.lineEnd(0));
    lineEnds.add(frames.lineEnd(frames.count - 1));
    return new Records(List.of(records.build()), lines, List.of(), null);
  }

  @Override
  public void close() throws IOException {
    framer.close();
  }
}
