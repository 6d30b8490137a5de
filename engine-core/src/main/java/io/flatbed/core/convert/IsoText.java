package io.flatbed.core.convert;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.flatbed.api.data.Words;
import java.time.Year;

/** Checks ISO dates and times where they lie, eight bytes at once. */
final class IsoText {
  static final int DATE_LENGTH = "2024-01-31".length();
  static final int TIME_LENGTH = "17:00:00".length();

  private static final int[] DAYS_IN_MONTH = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
  private static final Range YEAR_AND_MONTH = Range.of("0000-00-", "9999-19-");
  private static final Range MONTH_AND_DAY = Range.of("00-00-00", "99-19-39");
  private static final Range TIME = Range.of("00:00:00", "29:59:59");

  /** For each of eight ASCII characters, the least and the most that it may be. */
  private record Range(long least, long most) {
    static Range of(String least, String most) {
      return new Range(
          Words.get(least.getBytes(US_ASCII), 0), Words.get(most.getBytes(US_ASCII), 0));
    }

    boolean holds(long word) {
      return ((word | (word - least) | (most - word)) & Words.TOP_BITS) == 0;
    }
  }

  private IsoText() {}

  /** Whether a day of the years 100 to 9999 starts here. */
  static boolean isDate(byte[] bytes, int at) {
    long start = Words.get(bytes, at);
    long end = Words.get(bytes, at + DATE_LENGTH - Long.BYTES);
    if (!YEAR_AND_MONTH.holds(start) || !MONTH_AND_DAY.holds(end)) {
      return false;
    }
    int century = twoDigits(start, 0);
    int month = twoDigits(end, 3);
    int day = twoDigits(end, 6);
    return century > 0
        && month >= 1
        && month <= 12
        && day >= 1
        && (day <= DAYS_IN_MONTH[month - 1]
            || (month == 2 && day == 29 && Year.isLeap(100L * century + twoDigits(start, 2))));
  }

  static boolean isTime(byte[] bytes, int at) {
    long word = Words.get(bytes, at);
    return TIME.holds(word) && twoDigits(word, 0) < 24;
  }

  private static int twoDigits(long word, int place) {
    int pair = (int) (word >>> (Byte.SIZE * place));
    return 10 * (pair & 0xF) + ((pair >>> Byte.SIZE) & 0xF);
  }
}
