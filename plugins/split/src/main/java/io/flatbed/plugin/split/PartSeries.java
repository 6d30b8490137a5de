package io.flatbed.plugin.split;

import io.flatbed.api.data.Cells;
import io.flatbed.api.problem.RejectedException;
import io.flatbed.plugin.text.spi.write.LineFiles;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.function.IntFunction;

/** The numbered files for one value, or for the whole delivery. */
final class PartSeries {
  private final Split options;
  private final IntFunction<Path> paths;
  private final PartFiles files;
  private LineFiles.LineFile part;
  private int number = 1;
  private long rows;

  PartSeries(Split options, IntFunction<Path> paths, PartFiles files) throws IOException {
    this.options = options;
    this.paths = paths;
    this.files = files;
    part = files.start(paths.apply(number));
  }

  /** Adds a range of lines, none of which is too large for a part of its own. */
  void add(Cells lines, int from, int to) throws IOException {
    int next = from;
    while (next < to) {
      int end = next + (int) Math.min(to - next, Math.max(0, options.mostRows() - rows));
      end = options.size() == null ? end : endOfWhatFits(lines, next, end);
      part.add(lines, next, end);
      rows += end - next;
      next = end;
      if (next < to) {
        nextPart();
      }
    }
  }

  /**
   * The part to which to write lines that must stay together. They may be more than {@code rows}.
   */
  OutputStream roomFor(long groupRows, long groupBytes) throws IOException {
    if (rows > 0
        && (groupRows > options.mostRows() - rows
            || groupBytes > options.mostBytes() - part.size())) {
      nextPart();
    }
    if (groupBytes > options.mostBytes() - part.size()) {
      throw new RejectedException(
          "too-large",
          "%d rows with one %s are together larger than a part of %s"
              .formatted(groupRows, String.join(" and ", options.keepTogether()), options.size()),
          "raise size");
    }
    rows += groupRows;
    return part;
  }

  /** Has the parts that an earlier, longer delivery left after ours deleted. */
  void removeLeftovers() {
    for (int later = number + 1;
        !paths.apply(later).equals(paths.apply(number)) && files.exists(paths.apply(later));
        later++) {
      files.remove(paths.apply(later));
    }
  }

  private int endOfWhatFits(Cells lines, int from, int to) {
    int end = from;
    for (long room = options.mostBytes() - part.size(); end < to && lines.length(end) <= room; ) {
      room -= lines.length(end++);
    }
    return end;
  }

  private void nextPart() throws IOException {
    part = files.start(paths.apply(++number));
    rows = 0;
  }
}
