package io.flatbed.plugin.text.spi.delimited;

import io.flatbed.api.problem.Problem;
import io.flatbed.plugin.text.spi.rows.ShortRows;
import org.jspecify.annotations.Nullable;

/** Tells what, if anything, keeps a framed record from being a row under the header. */
final class RowShape {
  static final Problem BROKEN_QUOTE =
      Problem.of(
              "broken-quote",
              "has a quote that does not close, or text after a closing quote; put such a value in"
                  + " quotes, and double each quote inside it")
          .withAdvice("if this sender never puts fields in quotes, set quote: \"\"");

  private final Head head;
  private final DelimitedText options;
  private final StrayQuotes quotes;
  private final int named;

  RowShape(Head head, DelimitedText options, StrayQuotes quotes) {
    this.head = head;
    this.options = options;
    this.quotes = quotes;
    named = head.names().size();
  }

  /** Whether the records' fields lie in rows of one width with no gap. */
  boolean isEven(Frames frames, int[] records) {
    int width = head.width();
    int expected = frames.firstField(records[0]);
    for (int record : records) {
      if (frames.firstField(record) != expected || frames.width(record) != width) {
        return false;
      }
      expected += width;
    }
    return true;
  }

  boolean hasUsualWidth(Frames frames, int record) {
    return frames.width(record) == head.width()
        && (named == head.width() || hasNothingPastTheNames(frames, record));
  }

  /** A quick test of a record that has line breaks inside it. */
  boolean mayJoinRows(Frames frames, int record) {
    return !options.multiline() && quotes.hasDelimitersForTwo(frames, record);
  }

  /** What keeps a record's fields from being known at all. */
  @Nullable Problem quoteFault(Frames frames, int record) {
    if (frames.kind(record) != Frames.Kind.BROKEN) {
      if (frames.width(record) < named && quotes.holdOnlyDelimiters(frames, record)) {
        return StrayQuotes.DITTOS;
      }
      return frames.joined.get(record)
              && mayJoinRows(frames, record)
              && quotes.joinRows(frames, record)
          ? StrayQuotes.PROBLEM
          : null;
    }
    return frames.text(record).contains("\\" + options.quote().text())
        ? Problem.of("broken-quote", "has a quote after a backslash; double the quote instead")
            .withAdvice(
                "if this sender also doubles every backslash that is data, set escape: '\\'")
        : BROKEN_QUOTE;
  }

  /**
   * What is wrong with the number of a record's fields, given whether it is among short ones that
   * end the file.
   */
  @Nullable Problem widthFault(Frames frames, int record, boolean atTheEnd) {
    int width = frames.width(record);
    if (width == head.width()) {
      return hasNothingPastTheNames(frames, record)
          ? null
          : tooMany("has a value in a last column that has no header; name the column");
    } else if (width > named) {
      return tooMany(
          "has %d fields, but the header has %d; quote any value that holds the delimiter"
              .formatted(width, named));
    }
    // Where rows end in a separator, one that is a field short looks like one without it.
    boolean onlyLacksSeparator =
        width == named && !frames.isBlank(frames.firstField(record) + width - 1);
    if (onlyLacksSeparator || options.shortRows() == ShortRows.PAD) {
      return null;
    }
    return Problem.of(
            "too-few-fields",
            "has %d of %d fields; complete it or, if it is no row, remove it"
                .formatted(width, head.width()))
        .withAdvice(
            frames.text(record).startsWith("#")
                ? "if it is a comment, and no row of data ever starts so, set comment: \"#\""
                : atTheEnd
                    ? "the file may be cut; if this is a footer, match its text with footer"
                    : "if this sender leaves out empty fields, and only last ones, set short-rows:"
                        + " pad");
  }

  private boolean hasNothingPastTheNames(Frames frames, int record) {
    for (int field = frames.firstField(record) + named;
        field < frames.firstField(record + 1);
        field++) {
      if (!frames.isBlank(field)) {
        return false;
      }
    }
    return true;
  }

  private Problem tooMany(String message) {
    return Problem.of("too-many-fields", message)
        .withAdvice(
            head.header().isEmpty() || named > 2
                ? null
                : "if line " + head.lastLine() + " is a title that every file has, set skip");
  }
}
