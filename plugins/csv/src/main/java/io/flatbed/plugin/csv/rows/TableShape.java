package io.flatbed.plugin.csv.rows;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * What the first rows of a table have in common, by which others are known not to belong.
 *
 * @param rows how many rows it is taken from
 * @param numbers the columns of numbers or dates
 * @param filled those of them that always have a value
 * @param spaced whether any value starts with a space
 * @param sparse whether any row has only its first value
 * @param doubleSpaced whether blank lines are usual between rows
 */
public record TableShape(
    int rows,
    Set<Integer> numbers,
    Set<Integer> filled,
    boolean spaced,
    boolean sparse,
    boolean doubleSpaced) {
  private static final int LEAST_GAPS_OF_A_HABIT = 3;

  /**
   * From the rows below the header, as far as the first blank line. A first row with no number may
   * be labels.
   */
  public static TableShape of(List<TitleRows.Candidate> sample) {
    long gaps = sample.stream().filter(TitleRows.Candidate::afterGap).count();
    boolean doubleSpaced = gaps >= LEAST_GAPS_OF_A_HABIT && 4 * gaps >= 3L * sample.size();
    int first =
        !sample.isEmpty() && sample.get(0).fields().stream().noneMatch(Looks::likeNumber) ? 1 : 0;
    List<List<String>> rows =
        IntStream.range(first, sample.size())
            .takeWhile(row -> row == first || doubleSpaced || !sample.get(row).afterGap())
            .mapToObj(row -> sample.get(row).fields())
            .filter(row -> !TotalsRow.isLabelled(row) && !Footer.isClosingWords(row))
            .toList();
    int width = rows.stream().mapToInt(List::size).max().orElse(0);
    Set<Integer> numbers =
        IntStream.range(0, width)
            .filter(column -> isOfNumbers(rows, column))
            .boxed()
            .collect(Collectors.toSet());
    return new TableShape(
        rows.size(),
        numbers,
        numbers.stream()
            .filter(
                column ->
                    rows.stream()
                        .allMatch(row -> column < row.size() && !row.get(column).isBlank()))
            .collect(Collectors.toSet()),
        sample.stream()
            .flatMap(row -> row.fields().stream().skip(1))
            .anyMatch(field -> field.startsWith(" ")),
        IntStream.range(0, sample.size())
            .takeWhile(row -> row == 0 || !sample.get(row).afterGap())
            .anyMatch(row -> TitleRows.usedWidth(sample.get(row).fields()) == 1),
        doubleSpaced);
  }

  /** Whether four in five of a column's values are numbers or dates. */
  static boolean isOfNumbers(List<List<String>> rows, int column) {
    int numbers = 0;
    int labels = 0;
    for (List<String> row : rows) {
      if (column < row.size() && Looks.likeNumber(row.get(column))) {
        numbers++;
      } else if (column < row.size()
          && !Looks.likeNoValue(row.get(column))
          && 5 * ++labels > rows.size()) {
        return false;
      }
    }
    return numbers > 0 && numbers >= 4 * labels;
  }

  /**
   * Whether a row has numbers where the others have, and no space after a delimiter as prose has.
   */
  public boolean fits(List<String> row) {
    return labelsAmongNumbers(row).isEmpty()
        && filled.stream().noneMatch(column -> column < row.size() && row.get(column).isBlank())
        && (spaced || row.stream().skip(1).noneMatch(field -> field.startsWith(" ")));
  }

  /** The words that a row has where the others have numbers. */
  List<String> labelsAmongNumbers(List<String> row) {
    return IntStream.range(0, row.size())
        .filter(numbers::contains)
        .mapToObj(row::get)
        .filter(Looks::likeLabel)
        .toList();
  }
}
