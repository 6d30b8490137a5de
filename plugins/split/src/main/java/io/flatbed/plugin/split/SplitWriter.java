package io.flatbed.plugin.split;

import io.flatbed.api.Context;
import io.flatbed.api.SinkWriter;
import io.flatbed.api.data.Batch;
import io.flatbed.api.data.Cells;
import io.flatbed.api.data.Column;
import io.flatbed.api.data.Schema;
import io.flatbed.api.problem.Problem;
import io.flatbed.api.problem.RejectedException;
import io.flatbed.api.problem.Rejects;
import io.flatbed.plugin.text.spi.write.Grouper;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Sends each line to the series of files for its values. */
final class SplitWriter implements SinkWriter {
  // The columns of a prepared batch; the values for the path follow.
  private static final int LINE = 0;
  private static final int KEY = 1;
  private static final int VALUES = 2;

  private final Split options;
  private final PartText text;
  private final List<Column> pathColumns;
  private final List<Column> keyColumns;
  private final int startBytes;
  private final PartFiles files;
  private final PartNames names;
  private final @Nullable Grouper grouper;
  private final Map<List<String>, PartSeries> series = new HashMap<>();

  SplitWriter(Split options, Schema input, PartText text, Context context) {
    this.options = options;
    this.text = text;
    pathColumns =
        options.valuePlaceholders().stream()
            .map(name -> input.column(name.substring(Split.ROW.length())))
            .toList();
    keyColumns =
        Stream.concat(pathColumns.stream(), options.keepTogether().stream().map(input::column))
            .toList();
    startBytes = text.start().length;
    files = new PartFiles(options, text.start(), context);
    names = new PartNames(options, context.placeholders());
    grouper = options.keepTogether().isEmpty() ? null : new Grouper(context);
    if (startBytes > options.mostBytes()) {
      throw new RejectedException(
          "too-large", "the header alone is larger than the size of a part", "raise size");
    }
  }

  @Override
  public Batch prepare(Batch batch, Rejects rejects) {
    Cells lines = text.lines(batch, rejects);
    for (int row = 0; options.size() != null && row < lines.size(); row++) {
      if (lines.length(row) > options.mostBytes() - startBytes) {
        rejects.reject(
            batch.origin(row),
            Problem.of(
                    "too-large",
                    "is, with the header, larger than a part of " + options.size() + "; shorten it")
                .withAdvice("or raise size"));
      }
    }
    Cells keys =
        keyColumns.isEmpty()
            ? Cells.repeat("", batch.size())
            : Grouper.keys(keyColumns.stream().map(batch::cells).toList(), batch.size());
    return batch.with(
        Stream.concat(Stream.of(lines, keys), pathColumns.stream().map(batch::cells)).toList());
  }

  @Override
  public void write(Batch prepared, Rejects rejects) throws IOException {
    Cells lines = prepared.columns().get(LINE);
    Cells keys = prepared.columns().get(KEY);
    List<Cells> values = prepared.columns().subList(VALUES, prepared.columns().size());
    if (grouper != null) {
      grouper.add(keys, lines, values, List.of());
      return;
    }
    for (int from = 0, to; from < lines.size(); from = to) {
      to = values.isEmpty() ? lines.size() : from + 1;
      while (to < lines.size() && keys.same(from, to)) {
        to++;
      }
      List<String> ofRow = new ArrayList<>(values.size());
      for (Cells cells : values) {
        ofRow.add(cells.text(from));
      }
      seriesFor(ofRow).add(lines, from, to);
    }
  }

  @Override
  public void finish(Rejects rejects) throws IOException {
    if (grouper != null) {
      grouper.writeTo(
          (group, lines) ->
              lines.copyTo(seriesFor(group.leads()).roomFor(group.rows(), group.bytes())));
    }
    if (pathColumns.isEmpty()) {
      seriesFor(List.of());
    }
    files.written.finish();
    if (options.format().overwrite()) {
      series.values().forEach(PartSeries::removeLeftovers);
    }
  }

  @Override
  public void close() {
    files.written.close();
  }

  private PartSeries seriesFor(List<String> values) throws IOException {
    PartSeries found = series.get(values);
    if (found == null) {
      found = new PartSeries(options, names.of(values), files);
      series.put(values, found);
    }
    return found;
  }
}
