package io.flatbed.plugin.text.spi.rows;

import static java.util.Objects.requireNonNullElse;

import io.flatbed.api.problem.Problem;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Recognizes rows of totals by their label, which is their first value. */
final class TotalsRow {
  static final Problem PROBLEM =
      Problem.of("totals-row", "looks like a row of totals; remove it")
          .withAdvice(
              "if no row of data is ever labelled so, set totals: skip; if this is data, totals:"
                  + " keep");

  private static final double ROUNDING = 0.002;
  private static final String TOTAL = "((grand|sub)[- ]?)?totals?";
  private static final Pattern LABEL = Pattern.compile("(?i)" + TOTAL + "( \\(.*\\))? ?:?");
  private static final Pattern OF_A_GROUP =
      Pattern.compile("(?i)(?<before>.+) " + TOTAL + "|" + TOTAL + "(:| for| -)? (?<after>.+)");
  private static final Pattern ONLY_AT_THE_END =
      Pattern.compile(
          "(?i)"
              + TOTAL
              + "( \\w+)?: ?\\p{Sc}?\\d.*|(sum(me)?|gesamt(summe|ergebnis)?|totaal|total[te]|total"
              + " g\u00e9n\u00e9ral|\u5408\u8a08):?");

  private TotalsRow() {}

  static boolean isLabelled(List<String> row) {
    return LABEL.matcher(label(row)).matches();
  }

  /** A file's last row needs no more than its label. */
  static boolean endsAFile(List<String> row) {
    return (row.size() > 1 && isLabelled(row)) || ONLY_AT_THE_END.matcher(label(row)).matches();
  }

  /**
   * Any other has nothing but numbers after its label. A label that could be a name also needs a
   * sum that fits.
   */
  static boolean isAmongData(List<String> row, RowsAbove above) {
    int column =
        IntStream.range(0, row.size())
            .filter(index -> row.get(index).toLowerCase(Locale.ROOT).contains("total"))
            .findFirst()
            .orElse(row.size());
    List<String> rest = row.subList(Math.min(column + 1, row.size()), row.size());
    if (rest.stream().noneMatch(ValueShapes::likeNumber)
        || rest.stream().anyMatch(ValueShapes::likeLabel)) {
      return false;
    }
    String label = row.get(column).strip();
    Matcher named = OF_A_GROUP.matcher(label);
    if (LABEL.matcher(label).matches() && !label.toLowerCase(Locale.ROOT).startsWith("total")) {
      return true;
    }
    boolean labelled =
        LABEL.matcher(label).matches()
            || (named.matches()
                && isGroupOf(
                    requireNonNullElse(above.at(1), List.of()),
                    column,
                    requireNonNullElse(named.group("before"), named.group("after"))));
    return labelled
        && IntStream.range(column + 1, row.size())
            .anyMatch(
                index ->
                    ValueShapes.likeNumber(row.get(index))
                        && mayAddUp(
                            ValueShapes.roughly(row.get(index)),
                            index,
                            above,
                            column == indent(row)));
  }

  /**
   * Whether some rows right above add up to a number, or count so many; the doubt is for when they
   * are not all at hand.
   */
  private static boolean mayAddUp(double total, int column, RowsAbove above, boolean inDoubt) {
    double sum = 0;
    int count = 0;
    for (int distance = 1; distance <= RowsAbove.MOST; distance++) {
      List<String> row = above.at(distance);
      if (row == null || row.isEmpty()) {
        return row == null ? inDoubt : count == total;
      }
      if (row.stream().noneMatch(field -> field.toLowerCase(Locale.ROOT).contains("total"))) {
        sum += column < row.size() ? ValueShapes.roughly(row.get(column)) : 0;
        count++;
        if (Math.abs(sum - total) <= ROUNDING * Math.abs(total)) {
          return true;
        }
      }
    }
    return inDoubt;
  }

  /** An outline names a group once, and its totals may follow those of a group inside it. */
  private static boolean isGroupOf(List<String> above, int column, String group) {
    return column < above.size()
        && (above.get(column).isBlank() || above.get(column).strip().equalsIgnoreCase(group));
  }

  private static String label(List<String> row) {
    return indent(row) < row.size() ? row.get(indent(row)).strip() : "";
  }

  private static int indent(List<String> row) {
    return (int) row.stream().takeWhile(String::isBlank).count();
  }
}
