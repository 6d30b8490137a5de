package io.flatbed.core.reject;

import java.util.regex.Pattern;

/** Keeps a spreadsheet from running a cell, by an apostrophe that can always be taken off again. */
final class Formulas {
  private static final Pattern FORMULA =
      Pattern.compile("(?s)['\\s]*+(?![-+][\\d.,]+$)[-=+@\uFF1D\uFF0B\uFF0D\uFF20].*");

  private Formulas() {}

  static String escape(String cell) {
    return FORMULA.matcher(cell).matches() ? "'" + cell : cell;
  }

  static String unescape(String cell) {
    return cell.startsWith("'") && FORMULA.matcher(cell).matches() ? cell.substring(1) : cell;
  }
}
