package io.flatbed.plugin.text.spi.rows;

import io.flatbed.api.data.Cells;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Finds the header below title rows, but only where it is beyond doubt. */
public final class TitleRows {
  /** The note for a row that {@link #underlines} the header. */
  public static final String UNDERLINED = "passed over the dashes under the header";

  /** How many first rows tell what a table is like. */
  public static final int SAMPLED = 120;

  private static final int MOST_TITLE_ROWS = 30;
  private static final int LONG_RULE = 3;
  private static final Pattern RULE = Pattern.compile("\\+?([-=])\\1*+([+ ]++\\1*+)*+");

  /**
   * A row that is not blank.
   *
   * @param afterGap whether a blank row stands right above it
   */
  public record Candidate(List<String> fields, boolean afterGap) {
    /** Rows whose lines are their numbers, as candidates. */
    public static List<Candidate> of(List<TextRow> rows) {
      return IntStream.range(0, rows.size())
          .mapToObj(
              index ->
                  new Candidate(
                      rows.get(index).fields(),
                      index > 0 && rows.get(index - 1).line() < rows.get(index).line() - 1))
          .toList();
    }

    private int filled() {
      int filled = 0;
      for (String field : fields) {
        filled += field.isBlank() ? 0 : 1;
      }
      return filled;
    }

    private int usedWidth() {
      return TitleRows.usedWidth(fields);
    }
  }

  private TitleRows() {}

  /** The index of the header among a file's first rows; 0 unless titles surely stand above it. */
  public static int count(List<Candidate> rows) {
    int mostFilled = 0;
    for (int header = 1; header < Math.min(rows.size(), MOST_TITLE_ROWS); header++) {
      mostFilled = Math.max(mostFilled, rows.get(header - 1).filled());
      if (mostFilled < rows.get(header).filled()
          && isHeader(
              mostFilled,
              rows.subList(0, header),
              rows.get(header),
              rows.subList(header + 1, rows.size()))) {
        return header;
      }
    }
    return 0;
  }

  /** How many fields there are, not counting empty ones at the end. */
  public static int usedWidth(List<String> fields) {
    int used = fields.size();
    while (used > 0 && fields.get(used - 1).isBlank()) {
      used--;
    }
    return used;
  }

  /** Headers as the names of columns; an empty one is named by its position. */
  public static List<String> named(List<String> headers) {
    return IntStream.range(0, headers.size())
        .mapToObj(
            index ->
                bare(headers.get(index)).isEmpty()
                    ? "column_" + (index + 1)
                    : bare(headers.get(index)))
        .toList();
  }

  /**
   * Whether a row is the dashes with which a query tool underlines a header. A dash alone may mean
   * no value.
   */
  public static boolean underlines(List<String> header, List<String> row) {
    return isRule(row)
        || (usedWidth(row) == usedWidth(header)
            && IntStream.range(0, usedWidth(row))
                .allMatch(
                    column ->
                        isDashes(row.get(column))
                            && row.get(column).strip().length()
                                == header.get(column).strip().length()));
  }

  static boolean isRule(List<String> row) {
    return row.subList(0, usedWidth(row)).stream().allMatch(TitleRows::isDashes)
        && row.stream().anyMatch(field -> field.strip().length() >= LONG_RULE);
  }

  private static String bare(String header) {
    return header.contains("=") ? Cells.repeat(header, 1).bare().text(0).strip() : header.strip();
  }

  private static boolean isDashes(String field) {
    return RULE.matcher(field.strip()).matches();
  }

  /** Asked only of a row that has more values than the fullest above it. */
  private static boolean isHeader(
      int mostFilled, List<Candidate> titles, Candidate header, List<Candidate> data) {
    int width = header.usedWidth();
    // A column with no header may only be a spacer.
    boolean allLabels =
        header.fields().stream().noneMatch(ValueShapes::likeNumber)
            && !isRule(header.fields())
            && IntStream.range(0, width)
                .allMatch(
                    column ->
                        !header.fields().get(column).isBlank()
                            || (!data.isEmpty()
                                && data.stream()
                                    .allMatch(
                                        row ->
                                            column >= row.fields().size()
                                                || row.fields().get(column).isBlank())));
    long fitting =
        data.stream()
            .filter(row -> row.usedWidth() <= width && row.fields().size() >= width)
            .count();
    int labels = header.filled();
    if (labels < 2 || !allLabels || 2 * fitting < data.size()) {
      return false;
    }
    boolean comments = titles.stream().allMatch(title -> title.fields().get(0).startsWith("#"));

    boolean setApart =
        comments
            || header.afterGap()
            || (!data.isEmpty() && underlines(header.fields(), data.get(0).fields()));
    boolean padded =
        mostFilled == 1
            && labels > 2
            && titles.stream().allMatch(title -> title.fields().size() >= width);
    return setApart || padded || (2 * mostFilled <= labels && hasColumnOfNumbers(data, width));
  }

  private static boolean hasColumnOfNumbers(List<Candidate> data, int width) {
    List<List<String>> rows = data.stream().map(Candidate::fields).toList();
    return IntStream.range(0, width).anyMatch(column -> TableShape.isOfNumbers(rows, column));
  }
}
