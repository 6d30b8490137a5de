package io.flatbed.plugin.text.spi.rows;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the first rows of a table have in common, by which others are known not to belong. One
 * reading uses it, and most never ask.
 */
public final class TableShape {
  private static final int LEAST_GAPS_OF_A_HABIT = 3;

  /**
   * The columns of numbers or dates.
   *
   * @param filled those that always have a value
   * @param rows how many rows show it
   */
  private record Numbers(Set<Integer> columns, Set<Integer> filled, int rows) {}

  private final List<TitleRows.Candidate> sample;
  private final boolean doubleSpaced;
  private @Nullable Numbers numbers;

  /** From the rows below the header. */
  public TableShape(List<TitleRows.Candidate> sample) {
    this.sample =
        sample.stream()
            .map(row -> new TitleRows.Candidate(new PackedFields(row.fields()), row.afterGap()))
            .toList();
    int gaps = 0;
    for (TitleRows.Candidate row : sample) {
      gaps += row.afterGap() ? 1 : 0;
    }
    doubleSpaced = gaps >= LEAST_GAPS_OF_A_HABIT && 4 * gaps >= 3 * sample.size();
  }

  /** Whether four in five of a column's values are numbers or dates. */
  static boolean isOfNumbers(List<List<String>> rows, int column) {
    int numbers = 0;
    int labels = 0;
    for (List<String> row : rows) {
      if (column < row.size() && ValueShapes.likeNumber(row.get(column))) {
        numbers++;
      } else if (column < row.size()
          && !ValueShapes.likeNoValue(row.get(column))
          && 5 * ++labels > rows.size()) {
        return false;
      }
    }
    return numbers > 0 && numbers >= 4 * labels;
  }

  /** Whether a column is of numbers or dates. */
  public boolean hasNumbersIn(int column) {
    return numbers().columns().contains(column);
  }

  /**
   * Whether a row has numbers where the others have, and no space after a delimiter as prose has.
   */
  public boolean fits(List<String> row) {
    return labelsAmongNumbers(row).isEmpty()
        && numbers().filled().stream()
            .noneMatch(column -> column < row.size() && row.get(column).isBlank())
        && (!isSpaced(row)
            || sample.stream().map(TitleRows.Candidate::fields).anyMatch(TableShape::isSpaced));
  }

  /** The words that a row has where the others have numbers. */
  List<String> labelsAmongNumbers(List<String> row) {
    return IntStream.range(0, row.size())
        .filter(this::hasNumbersIn)
        .mapToObj(row::get)
        .filter(ValueShapes::likeLabel)
        .toList();
  }

  /** Whether more than one row shows which columns are of numbers. */
  boolean isSure() {
    return numbers().rows() > 1;
  }

  /** Whether blank lines are usual between rows. */
  boolean isDoubleSpaced() {
    return doubleSpaced;
  }

  /** Whether any row has only its first value. */
  boolean isSparse() {
    return upToAGap(0).anyMatch(row -> TitleRows.usedWidth(row) == 1);
  }

  private static boolean isSpaced(List<String> row) {
    return row.stream().skip(1).anyMatch(field -> field.startsWith(" "));
  }

  /** A first row with no number may be labels, and a lone value a remark, so neither is asked. */
  private Numbers numbers() {
    if (numbers == null) {
      int first =
          !sample.isEmpty() && sample.get(0).fields().stream().noneMatch(ValueShapes::likeNumber)
              ? 1
              : 0;
      boolean wide = sample.stream().anyMatch(row -> TitleRows.usedWidth(row.fields()) > 1);
      List<List<String>> rows =
          upToAGap(first)
              .filter(
                  row ->
                      !(wide && TitleRows.usedWidth(row) == 1)
                          && !TotalsRow.isLabelled(row)
                          && !Footer.isClosingWords(row))
              .toList();
      Set<Integer> columns =
          IntStream.range(0, rows.stream().mapToInt(List::size).max().orElse(0))
              .filter(column -> isOfNumbers(rows, column))
              .boxed()
              .collect(Collectors.toSet());
      numbers =
          new Numbers(
              columns,
              columns.stream()
                  .filter(
                      column ->
                          rows.stream()
                              .allMatch(row -> column < row.size() && !row.get(column).isBlank()))
                  .collect(Collectors.toSet()),
              rows.size());
    }
    return numbers;
  }

  private Stream<List<String>> upToAGap(int first) {
    return IntStream.range(first, sample.size())
        .takeWhile(row -> row == first || doubleSpaced || !sample.get(row).afterGap())
        .mapToObj(row -> sample.get(row).fields());
  }
}
