package io.flatbed.plugin.csv.rows;

import static java.util.Objects.requireNonNullElse;

import io.flatbed.api.problem.Problem;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Recognizes rows of totals by their label, which is their first value. */
final class TotalsRow {
  static final Problem PROBLEM =
      Problem.of("totals-row", "looks like a row of totals; remove it")
          .withAdvice("totals: skip leaves such rows out, and totals: keep loads them");

  private static final String TOTAL = "((grand|sub)[- ]?)?totals?";
  private static final Pattern LABEL = Pattern.compile("(?i)" + TOTAL + "( \\(.*\\))? ?:?");
  private static final Pattern OF_A_GROUP =
      Pattern.compile("(?i)(?<before>.+) " + TOTAL + "|" + TOTAL + "(:| for| -)? (?<after>.+)");
  private static final Pattern ONLY_AT_THE_END =
      Pattern.compile(
          "(?i)"
              + TOTAL
              + "( \\w+)?: ?\\p{Sc}?\\d.*|(summe|gesamt(summe|ergebnis)?|totaal|total[te]|total"
              + " g\u00e9n\u00e9ral|\u5408\u8a08):?");

  private TotalsRow() {}

  static boolean isLabelled(List<String> row) {
    return LABEL.matcher(label(row)).matches();
  }

  /** A file's last row needs no more than its label. */
  static boolean endsAFile(List<String> row) {
    return (row.size() > 1 && isLabelled(row)) || ONLY_AT_THE_END.matcher(label(row)).matches();
  }

  /** Any other has nothing but numbers beside it, and may name the group of the row above. */
  static boolean isAmongData(List<String> row, Supplier<List<String>> above) {
    int column = indent(row);
    List<String> rest = row.subList(Math.min(column + 1, row.size()), row.size());
    Matcher named = OF_A_GROUP.matcher(label(row));
    boolean labelled =
        isLabelled(row)
            || (named.matches()
                && isGroupOf(
                    above.get(),
                    column,
                    requireNonNullElse(named.group("before"), named.group("after"))));
    return labelled
        && rest.stream().anyMatch(Looks::likeNumber)
        && rest.stream().noneMatch(Looks::likeLabel);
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
