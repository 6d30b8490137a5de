package io.flatbed.core.convert;

import static java.util.stream.Collectors.joining;

import io.flatbed.api.convert.Notation;
import java.util.Comparator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Takes a declared unit and an overpunched sign off a number, leaving a spelling that any column
 * takes.
 */
final class NumberAffixes {
  private static final String POSITIVE = "{ABCDEFGHI";
  private static final String NEGATIVE = "}JKLMNOPQR";

  /** As COBOL writes them outside EBCDIC. */
  private static final String NEGATIVE_IN_ASCII = "pqrstuvwxy";

  private static final Pattern PUNCHED = Pattern.compile("[\\d.,]*[{}A-R]|[\\d.,]+[p-y]");

  private final @Nullable Pattern withUnit;
  private final boolean overpunch;

  NumberAffixes(Notation notation) {
    overpunch = notation.overpunch();
    String unit =
        notation.units().stream()
            .sorted(Comparator.comparingInt(String::length).reversed())
            .map(Pattern::quote)
            .collect(joining("|", "\\h*+(?:", ")\\h*+"));
    withUnit =
        notation.units().isEmpty()
            ? null
            : Pattern.compile("(?<=^|^[-+(\u2212])" + unit + "|" + unit + "(?=[-+)]?$)");
  }

  String strip(String text) {
    String bare = withUnit == null ? text : withUnit.matcher(text).replaceFirst("");
    if (!overpunch || !PUNCHED.matcher(bare).matches()) {
      return bare;
    }
    char last = bare.charAt(bare.length() - 1);
    String digits = bare.substring(0, bare.length() - 1);
    return POSITIVE.indexOf(last) >= 0
        ? digits + POSITIVE.indexOf(last)
        : "-" + digits + Math.max(NEGATIVE.indexOf(last), NEGATIVE_IN_ASCII.indexOf(last));
  }
}
