package io.flatbed.plugin.database.since;

import static java.util.Objects.requireNonNull;

import io.flatbed.api.problem.Problem;
import java.math.BigDecimal;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The option {@code look-back}: how far below the mark a row may still commit.
 *
 * @param amount in seconds, if it is a time
 */
public record LookBack(BigDecimal amount, boolean isTime) {
  private static final Pattern FORM = Pattern.compile("(\\d{1,18}(?:\\.\\d{1,9})?) ?(s|m|h|d|)");
  private static final Map<String, Integer> SECONDS =
      Map.of("", 1, "s", 1, "m", 60, "h", 3600, "d", 86_400);

  public static LookBack parse(String text) {
    Matcher form = FORM.matcher(text.replaceAll("[_,]", ""));
    if (!form.matches()) {
      throw new IllegalArgumentException(
          Problem.quote(text) + " is neither a time such as 10m nor a number");
    }
    return new LookBack(
        new BigDecimal(form.group(1))
            .multiply(BigDecimal.valueOf(requireNonNull(SECONDS.get(form.group(2))))),
        !form.group(2).isEmpty());
  }
}
