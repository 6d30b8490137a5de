package io.flatbed.plugin.split;

import io.flatbed.api.Context;
import io.flatbed.api.Layout;
import io.flatbed.api.data.Batch;
import io.flatbed.api.data.Cells;
import io.flatbed.api.data.CellsBuilder;
import io.flatbed.api.data.Schema;
import io.flatbed.api.problem.Rejects;
import io.flatbed.plugin.text.spi.write.LineEncoder;
import io.flatbed.plugin.text.spi.write.Transcoder;
import java.util.Optional;
import java.util.stream.IntStream;

/** The bytes of the parts: records as they stood where that is possible, and otherwise as CSV. */
interface PartText {
  /** What each part starts with. */
  byte[] start();

  /** Each row as its line. It is safe for any thread. */
  Cells lines(Batch batch, Rejects rejects);

  static PartText of(Split options, Schema input, Context context) {
    Optional<Layout> layout =
        context.verbatim().filter(source -> options.format().leavesLinesAlone());
    return layout.isPresent() ? verbatim(options, layout.get()) : encoded(options, input);
  }

  private static PartText encoded(Split options, Schema input) {
    LineEncoder encoder = new LineEncoder(options.format(), input.names());
    return new PartText() {
      @Override
      public byte[] start() {
        return encoder.start(options.header());
      }

      @Override
      public Cells lines(Batch batch, Rejects rejects) {
        return encoder.encode(batch, rejects);
      }
    };
  }

  private static PartText verbatim(Split options, Layout layout) {
    Transcoder transcoder = options.format().transcoder(layout);
    return new PartText() {
      @Override
      public byte[] start() {
        return transcoder.start(options.header() ? layout.header() : "");
      }

      @Override
      public Cells lines(Batch batch, Rejects rejects) {
        Cells raw = options.keepTogether().isEmpty() ? batch.raw() : ended(batch.raw(), layout);
        transcoder.check(batch, "record", raw, rejects);
        return transcoder.encode(raw);
      }
    };
  }

  /** A file's last record may lack its line end, and grouping may put another after it. */
  private static Cells ended(Cells raw, Layout layout) {
    int last = raw.size() - 1;
    if (last < 0 || raw.text(last).endsWith("\n") || raw.text(last).endsWith("\r")) {
      return raw;
    }
    CellsBuilder ended = new CellsBuilder(raw.size(), raw.bytes().length);
    IntStream.range(0, last).forEach(row -> ended.add(raw, row));
    return ended.add(raw.text(last) + (layout.header().endsWith("\r\n") ? "\r\n" : "\n")).build();
  }
}
