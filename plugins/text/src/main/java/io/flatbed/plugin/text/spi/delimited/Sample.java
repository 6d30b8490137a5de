package io.flatbed.plugin.text.spi.delimited;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.flatbed.api.option.Limits;
import io.flatbed.plugin.text.spi.rows.TitleRows;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The first rows of a file, read under one dialect. */
record Sample(CsvDialect dialect, List<Sample.Line> rows) {

  /**
   * A record that is not blank.
   *
   * @param raw the record with its line end
   * @param afterGap whether a blank row stands right above it
   */
  record Line(long number, List<String> fields, String raw, boolean broken, boolean afterGap) {

    int width() {
      return fields.size();
    }

    /** How many fields there are, not counting empty ones at the end. */
    int usedWidth() {
      return TitleRows.usedWidth(fields);
    }
  }

  /** Reads the start of a file, whose last record is not to be trusted unless it is the whole. */
  static Sample read(
      byte[] start, boolean whole, CsvDialect dialect, long linesToSkip, Limits limits)
      throws IOException {
    List<Line> rows = new ArrayList<>();
    Fields fields = new Fields(dialect);
    boolean gap = false;
    try (Framer framer =
        new Framer(new ByteArrayInputStream(start), dialect, linesToSkip, limits)) {
      for (Frames frames; rows.size() < TitleRows.SAMPLED && (frames = framer.next()) != null; ) {
        for (int record = 0; record < frames.count && rows.size() < TitleRows.SAMPLED; record++) {
          Frames.Kind kind = frames.kind(record);
          if (kind != Frames.Kind.PASSED_OVER) {
            String raw =
                new String(
                    frames.bytes,
                    frames.start(record),
                    frames.start(record + 1) - frames.start(record),
                    UTF_8);
            rows.add(
                new Line(
                    frames.line(record),
                    fields.of(frames, record),
                    raw,
                    kind == Frames.Kind.BROKEN,
                    gap));
          }
          gap = kind == Frames.Kind.PASSED_OVER;
        }
      }
    }
    return new Sample(dialect, whole || rows.size() < 2 ? rows : rows.subList(0, rows.size() - 1));
  }

  /** The commonest number of fields from a row on; of equals, the first seen. */
  int usualWidth(int from) {
    Map<Integer, Integer> counts = new LinkedHashMap<>();
    for (Line row : rowsFrom(from)) {
      if (!row.broken()) {
        counts.put(row.width(), counts.getOrDefault(row.width(), 0) + 1);
      }
    }
    int usual = 0;
    for (Map.Entry<Integer, Integer> count : counts.entrySet()) {
      usual = count.getValue() > counts.getOrDefault(usual, 0) ? count.getKey() : usual;
    }
    return usual;
  }

  /** The share of the rows from one on that have this width, give or take empty last fields. */
  double agreement(int from, int width) {
    int agreeing = 0;
    for (Line row : rowsFrom(from)) {
      agreeing += !row.broken() && row.usedWidth() <= width && row.width() >= width ? 1 : 0;
    }
    return from >= rows.size() ? 1 : (double) agreeing / (rows.size() - from);
  }

  /** The rows from one on, for telling titles and labels from data. */
  List<TitleRows.Candidate> candidates(int from, boolean withBroken) {
    List<TitleRows.Candidate> found = new ArrayList<>();
    for (Line row : rowsFrom(from)) {
      if (withBroken || !row.broken()) {
        found.add(new TitleRows.Candidate(row.fields(), row.afterGap()));
      }
    }
    return found;
  }

  List<Line> rowsFrom(int first) {
    return rows.subList(Math.min(first, rows.size()), rows.size());
  }
}
