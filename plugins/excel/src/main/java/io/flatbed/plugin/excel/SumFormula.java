package io.flatbed.plugin.excel;

import static java.util.Objects.requireNonNullElse;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Tells the formula of a total from one that belongs to its row, such as a running sum or a share.
 */
final class SumFormula {
  private static final String CELL = "\\$?[A-Z]{1,3}\\$?\\d{1,7}";
  private static final Pattern REFERENCE = Pattern.compile("(" + CELL + ")(?::(" + CELL + "))?");

  /** With each reference made an R, and each text a 0. */
  private static final String TERM =
      "(?:(?:SUM(?:IFS?)?|SUBTOTAL|(?:_XLFN\\.)?AGGREGATE)\\([\\dR,+]++\\)|R(?=\\+R))";

  private static final Pattern ADDS =
      Pattern.compile(
          "[=+]*+(?:ROUND\\(|IFERROR\\()*+" + TERM + "(?:\\+(?:" + TERM + "|R))*+(?:,\\d++\\))*+");

  /** As in the total row of an Excel table, which names a whole column. */
  private static final Pattern OF_A_TABLE =
      Pattern.compile("SUBTOTAL\\(\\d+,[^\\[(]*+\\[[^\\[\\]@]++]\\)");

  private SumFormula() {}

  /** Whether it does nothing but add up cells of its own column in other rows. */
  static boolean addsUpRows(String formula, Address own) {
    String bare = formula.replaceAll("\"[^\"]*+\"", "0").replace(" ", "").toUpperCase(Locale.ROOT);
    if (OF_A_TABLE.matcher(bare).matches()) {
      return true;
    }
    boolean inOwnColumn = false;
    for (Matcher reference = REFERENCE.matcher(bare); reference.find(); ) {
      String from = reference.group(1);
      String to = requireNonNullElse(reference.group(2), from);
      boolean ownColumn = column(from) == own.column() && column(to) == own.column();
      if ((row(from) <= own.row() && row(to) >= own.row())
          || (!ownColumn && !bare.contains("SUMIF"))) {
        return false;
      }
      inOwnColumn |= ownColumn;
    }
    return inOwnColumn && ADDS.matcher(REFERENCE.matcher(bare).replaceAll("R")).matches();
  }

  private static int column(String cell) {
    return Address.column(cell.replace("$", ""));
  }

  private static long row(String cell) {
    return Long.parseLong(cell.replaceAll("\\D", ""));
  }
}
