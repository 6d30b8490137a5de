package io.flatbed.plugin.excel;

import io.flatbed.api.data.Values;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.DoublePredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A cell's format: a style for its numbers, or several with a condition each. */
record CellFormat(List<Section> sections) {
  private static final Pattern SECTION =
      Pattern.compile("\\G((?:\"[^\"]*+\"?|\\\\.?|[^;\"\\\\])*+)(?:;|$)", Pattern.DOTALL);
  private static final Pattern CONDITION = Pattern.compile("\\[([<>=]{1,2})(-?\\d+(?:\\.\\d+)?)]");
  private static final Pattern ISO =
      Pattern.compile(
          "(?:(\\d{4}-\\d\\d-\\d\\d)T?)?(\\d\\d:\\d\\d(?::\\d\\d(?:\\.\\d{1,9})?)?)?Z?");

  /** The days that writers give to a time with no date. */
  private static final Set<String> NO_DATE =
      Set.of("1899-12-30", "1899-12-31", "1900-01-01", "1904-01-01", "1970-01-01");

  record Section(DoublePredicate applies, NumberStyle style) {}

  /** From a format's id and, unless it is one that Excel has built in, its code. */
  static CellFormat of(int id, String code) {
    List<Section> sections = new ArrayList<>();
    for (Matcher section = SECTION.matcher(code.isEmpty() ? builtIn(id) : code); section.find(); ) {
      Matcher condition = CONDITION.matcher(section.group(1));
      boolean conditional = condition.find();
      sections.add(
          new Section(
              conditional
                  ? test(condition.group(1), Double.parseDouble(condition.group(2)))
                  : any -> true,
              NumberStyle.of(section.group(1))));
      if (!conditional) {
        break;
      }
    }
    return new CellFormat(sections);
  }

  private static DoublePredicate test(String operator, double bound) {
    return number -> operator.contains(number < bound ? "<" : number > bound ? ">" : "=");
  }

  private static String builtIn(int id) {
    if (id == 22) {
      return "y h";
    } else if (id == 46) {
      return "[h]";
    } else if ((id >= 18 && id <= 21) || id == 45 || id == 47 || id == 32 || id == 33) {
      return "h";
    } else if ((id >= 14 && id <= 17) || (id >= 27 && id <= 36) || (id >= 50 && id <= 58)) {
      return "y";
    }
    return List.of(2, 4, 7, 8, 39, 40, 43, 44).contains(id) ? "0.00" : "";
  }

  /** Spells a stored number. */
  String show(String stored, boolean from1904, char decimalMark) {
    double number = Double.parseDouble(stored);
    for (Section section : sections) {
      if (section.applies().test(number)) {
        return section.style().show(stored, from1904, decimalMark);
      }
    }
    return sections.get(0).style().show(stored, from1904, decimalMark);
  }

  /**
   * Spells a date, time or duration that is stored in ISO form. A sheet has no zones, so a Z means
   * nothing.
   */
  String showIso(String stored) {
    NumberStyle.Kind kind = sections.get(0).style().kind();
    Matcher iso = ISO.matcher(stored);
    try {
      if (!iso.matches()) {
        return NumberStyle.duration(Duration.parse(stored).toMillis());
      }
      String date = iso.group(1);
      LocalTime time = iso.group(2) == null ? LocalTime.MIDNIGHT : LocalTime.parse(iso.group(2));
      if (date == null || (kind == NumberStyle.Kind.TIME && NO_DATE.contains(date))) {
        return Values.spell(time);
      }
      return time.equals(LocalTime.MIDNIGHT) && kind != NumberStyle.Kind.TIMESTAMP
          ? date
          : date + " " + Values.spell(time);
    } catch (DateTimeException | ArithmeticException e) {
      return stored;
    }
  }
}
