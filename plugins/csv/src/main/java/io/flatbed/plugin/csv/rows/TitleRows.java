package io.flatbed.plugin.csv.rows;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Finds the header below title rows, but only where it is beyond doubt. */
public final class TitleRows {
  private static final int MOST_TITLE_ROWS = 30;
  private static final Pattern NUMBER_OR_DATE =
      Pattern.compile("[-+(]?\\p{Sc}?\\d[-\\d.,:/ TZ+%)]*");

  /**
   * A row that is not blank.
   *
   * @param afterGap whether a blank row stands right above it
   */
  public record Candidate(List<String> fields, boolean afterGap) {
    private long filled() {
      return fields.stream().filter(field -> !field.isBlank()).count();
    }

    private int usedWidth() {
      return TitleRows.usedWidth(fields);
    }
  }

  private TitleRows() {}

  /** The index of the header among a file's first rows; 0 unless titles surely stand above it. */
  public static int count(List<Candidate> rows) {
    for (int header = 1; header < Math.min(rows.size(), MOST_TITLE_ROWS); header++) {
      if (isHeader(
          rows.subList(0, header), rows.get(header), rows.subList(header + 1, rows.size()))) {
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
                headers.get(index).isBlank() ? "column_" + (index + 1) : headers.get(index).strip())
        .toList();
  }

  private static boolean isNumberOrDate(String field) {
    return NUMBER_OR_DATE.matcher(field.strip()).matches();
  }

  private static boolean isHeader(List<Candidate> titles, Candidate header, List<Candidate> data) {
    int width = header.usedWidth();
    boolean allLabels =
        header.filled() == width && header.fields().stream().noneMatch(TitleRows::isNumberOrDate);
    long fitting =
        data.stream()
            .filter(row -> row.usedWidth() <= width && row.fields().size() >= width)
            .count();
    if (width < 2 || !allLabels || 2 * fitting < data.size()) {
      return false;
    }
    boolean comments = titles.stream().allMatch(title -> title.fields().get(0).startsWith("#"));
    long mostFilled = titles.stream().mapToLong(Candidate::filled).max().orElse(0);
    boolean setApart = (comments || header.afterGap()) && mostFilled < width;
    boolean padded =
        mostFilled == 1
            && width > 2
            && titles.stream().allMatch(title -> title.fields().size() >= width);
    return setApart || padded || (2 * mostFilled <= width && hasColumnOfNumbers(data, width));
  }

  private static boolean hasColumnOfNumbers(List<Candidate> data, int width) {
    return IntStream.range(0, width)
        .anyMatch(
            column -> {
              List<String> values =
                  data.stream()
                      .filter(row -> column < row.fields().size())
                      .map(row -> row.fields().get(column))
                      .filter(value -> !value.isBlank())
                      .toList();
              return !values.isEmpty()
                  && 5 * values.stream().filter(TitleRows::isNumberOrDate).count()
                      >= 4L * values.size();
            });
  }
}
