package io.flatbed.core.convert;

import java.util.regex.Pattern;

/** Recognizes what a trip through a spreadsheet does to values, so that a message can name it. */
final class ExcelDamage {
  private static final Pattern ERROR =
      Pattern.compile("#(N/A|VALUE!|REF!|DIV/0!|NAME\\?|NUM!|NULL!|SPILL!|CALC!)");
  private static final Pattern TOO_NARROW = Pattern.compile("#{3,}");
  private static final Pattern SERIAL_DATE = Pattern.compile("[1-7]\\d{4}([.,]\\d+)?");

  private ExcelDamage() {}

  /** The objection to a value that is not of its type, naming Excel where Excel is the cause. */
  static BadValue notA(String type, String text, String remedy) {
    String code = "not-a-" + type;
    if (ERROR.matcher(text).matches()) {
      return BadValue.invalid(
              code, "is an Excel formula error, not a " + type + "; mend the formula")
          .advising("if it means no value in every column, list it under formats.empty");
    } else if (TOO_NARROW.matcher(text).matches()) {
      return BadValue.invalid(
          code, "is what Excel shows in a narrow column; widen the column and save again");
    } else if ((type.equals("date") || type.equals("timestamp"))
        && SERIAL_DATE.matcher(text).matches()) {
      return BadValue.unfit(
          "excel-serial",
          "looks like an Excel serial date; format the column as a date and save again");
    }
    return BadValue.invalid(code, "is not a " + type + "; " + remedy);
  }
}
