package io.flatbed.plugin.excel.write;

import io.flatbed.api.problem.Problem;
import java.util.Optional;
import java.util.regex.Pattern;
import org.dhatim.fastexcel.RichText;
import org.dhatim.fastexcel.Worksheet;

/** Writes text so that it comes back as it was, which the library alone does not see to. */
final class CellText {
  private static final int LONGEST = 32_767;

  /** What Excel would take for the escape of a character. */
  private static final Pattern LIKE_AN_ESCAPE = Pattern.compile("_(?=x\\p{XDigit}{4}[_\r])");

  private CellText() {}

  /** Why no cell holds a text. */
  static Optional<Problem> problemOf(String column, String text) {
    if (text.length() > LONGEST) {
      return Optional.of(
          Problem.inColumn(
              column,
              "too-long",
              "is longer than the 32,767 characters that a cell holds; shorten it"));
    }
    for (int at = 0; at < text.length(); at++) {
      char letter = text.charAt(at);
      if ((letter < ' ' && letter != '\t' && letter != '\n' && letter != '\r')
          || letter >= '\uFFFE') {
        return Optional.of(
            Problem.ofValue(
                column,
                text,
                "not-writable",
                "has a control character, which a workbook cannot hold; remove it"));
      }
    }
    return Optional.empty();
  }

  /** A shared string would stay in memory, so each stands in its cell. */
  static void write(Worksheet sheet, int row, int column, String text) {
    String escaped =
        (text.contains("_x") ? LIKE_AN_ESCAPE.matcher(text).replaceAll("_x005F_") : text)
            .replace("\r", "_x000D_");
    if (text.strip().length() == text.length() && text.indexOf('\n') < 0) {
      sheet.inlineString(row, column, escaped);
    } else {
      // Only rich text is marked to keep its spaces.
      sheet.inlineString(row, column, RichText.builder().run(escaped).end().build());
    }
    if (text.indexOf('\n') >= 0) {
      sheet.style(row, column).wrapText(true).set();
    }
  }
}
