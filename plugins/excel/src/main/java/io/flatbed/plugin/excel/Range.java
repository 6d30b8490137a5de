package io.flatbed.plugin.excel;

import io.flatbed.api.problem.Problem;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The part of a sheet from one cell to another, both included. */
public record Range(Address first, Address last) {
  static final Range ALL =
      new Range(new Address(0, 1), new Address(Integer.MAX_VALUE, Long.MAX_VALUE));

  private static final Pattern FORM =
      Pattern.compile("([A-Za-z]{1,3})([1-9]\\d{0,8})?(?::([A-Za-z]{1,3})([1-9]\\d{0,8})?)?");

  /** Reads a range such as A4:F, which has no last row, or A4:F20. */
  public static Range parse(String text) {
    Matcher form = FORM.matcher(text.replace("$", ""));
    if (form.matches()) {
      Range range =
          new Range(
              new Address(
                  Address.column(form.group(1)),
                  form.group(2) == null ? 1 : Long.parseLong(form.group(2))),
              new Address(
                  form.group(3) == null ? Integer.MAX_VALUE : Address.column(form.group(3)),
                  form.group(4) == null ? Long.MAX_VALUE : Long.parseLong(form.group(4))));
      if (range.contains(range.first)) {
        return range;
      }
    }
    throw new IllegalArgumentException(
        Problem.quote(text) + " is not a range; write it like A4:F or A4:F20");
  }

  boolean contains(Address cell) {
    return cell.row() >= first.row()
        && cell.row() <= last.row()
        && cell.column() >= first.column()
        && cell.column() <= last.column();
  }
}
