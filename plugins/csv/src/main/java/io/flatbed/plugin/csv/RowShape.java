package io.flatbed.plugin.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.flatbed.api.problem.Problem;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Tells what, if anything, keeps a framed record from being a row under the header. */
final class RowShape {
  static final Problem BROKEN_QUOTE =
      Problem.of(
          "broken-quote",
          "has a quote that does not close, or text after a closing quote; double each quote inside"
              + " a quoted field");

  private final Head head;
  private final CsvSource options;
  private final int named;
  private final byte[] header;

  RowShape(Head head, CsvSource options) {
    this.head = head;
    this.options = options;
    named = head.names().size();
    header = head.header().replaceFirst("\r?\n?\\z", "").getBytes(UTF_8);
  }

  /** Whether the records have no fault, and their fields lie in rows of one width with no gap. */
  boolean isEven(Frames frames, int[] records) {
    int width = head.width();
    int expected = frames.firstField(records[0]);
    for (int record : records) {
      if (frames.firstField(record) != expected
          || frames.width(record) != width
          || fault(frames, record) != null) {
        return false;
      }
      expected += width;
    }
    return true;
  }

  @Nullable Problem fault(Frames frames, int record) {
    if (frames.kind(record) == Frames.Kind.BROKEN) {
      boolean backslashed = frames.text(record).contains("\\" + options.quote().text());
      return backslashed
          ? Problem.of(
              "broken-quote",
              "has a quote after a backslash; if that is an escape, set escape: '\\'")
          : BROKEN_QUOTE;
    }
    int width = frames.width(record);
    if (width != named || width != head.width()) {
      return widthFault(frames, record, width);
    }
    boolean repeatsHeader =
        named > 1
            && Arrays.equals(
                frames.bytes, frames.start(record), frames.end(record), header, 0, header.length);
    return repeatsHeader
        ? Problem.of(
            "repeated-header", "is the header again, as where files were joined; remove it")
        : null;
  }

  private @Nullable Problem widthFault(Frames frames, int record, int width) {
    int first = frames.firstField(record);
    if (width == head.width()) {
      boolean emptyPastNames =
          IntStream.range(first + named, first + width).allMatch(frames::isBlank);
      return emptyPastNames
          ? null
          : Problem.of(
              "too-many-fields",
              "has a value in a last column that has no header; name the column" + titleHint());
    } else if (width > named) {
      return Problem.of(
          "too-many-fields",
          "has %d fields, but the header has %d; quote any value that holds the delimiter%s"
              .formatted(width, named, titleHint()));
    }
    // Where rows end in a separator, one that is a field short looks like one without it.
    boolean onlyLacksSeparator = width == named && !frames.isBlank(first + width - 1);
    if (onlyLacksSeparator || options.shortRows() == CsvSource.ShortRows.PAD) {
      return null;
    }
    return Problem.of(
        "too-few-fields",
        frames.text(record).startsWith("#")
            ? "is not a row; if it is a comment, set comment: \"#\""
            : "has %d of %d fields; complete it, or set short-rows: pad, or skip-footer if it is a footer"
                .formatted(width, head.width()));
  }

  private String titleHint() {
    return head.header().isEmpty() || named > 2
        ? ""
        : ", or set skip if line " + head.lastLine() + " is a title";
  }
}
