package io.flatbed.plugin.excel;

import io.flatbed.api.problem.Problem;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Where a cell is.
 *
 * @param column from 0
 * @param row from 1
 */
public record Address(int column, long row) {
  private static final int LETTERS = 26;
  private static final Pattern FORM = Pattern.compile("\\$?([A-Za-z]{1,3})\\$?([1-9]\\d{0,8})");

  /** Reads an address such as B2. */
  public static Address parse(String text) {
    Matcher form = FORM.matcher(text);
    if (!form.matches()) {
      throw new IllegalArgumentException(Problem.quote(text) + " is not a cell; write it like B2");
    }
    return new Address(column(form.group(1)), Long.parseLong(form.group(2)));
  }

  /** The column of the letters with which a text starts. */
  static int column(String address) {
    return address
            .chars()
            .takeWhile(Character::isLetter)
            .limit(5)
            .reduce(
                0, (column, letter) -> column * LETTERS + Character.toUpperCase(letter) - 'A' + 1)
        - 1;
  }

  @Override
  public String toString() {
    StringBuilder letters = new StringBuilder();
    for (int rest = column; rest >= 0; rest = rest / LETTERS - 1) {
      letters.insert(0, (char) ('A' + rest % LETTERS));
    }
    return letters.toString() + row;
  }
}
