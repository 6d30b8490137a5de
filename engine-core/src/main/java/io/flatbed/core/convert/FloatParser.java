package io.flatbed.core.convert;

import io.flatbed.api.convert.Conversion;
import io.flatbed.api.data.CellsBuilder;
import io.flatbed.api.data.Values;
import java.math.BigDecimal;
import java.util.concurrent.atomic.LongAdder;

/** Reads numbers whose every digit a 64-bit float gives back. */
final class FloatParser implements ValueParser {
  private static final int SAFE_DIGITS = 15;

  private final NumberSpelling spelling;
  private final Conversion target;
  private final LongAdder adjusted;

  FloatParser(NumberSpelling spelling, Conversion target, LongAdder adjusted) {
    this.spelling = spelling;
    this.target = target;
    this.adjusted = adjusted;
  }

  @Override
  public boolean parseUsual(byte[] bytes, int from, int to, CellsBuilder out) {
    int first = bytes[from] == '-' ? from + 1 : from;
    int point = ValueParser.skipDigits(bytes, first, to);
    if (point == first
        || to - first > SAFE_DIGITS
        || (bytes[first] == '0' && (point - first > 1 || first > from))) {
      return false;
    }
    if (point < to
        && (bytes[point] != spelling.point()
            || spelling.isDoubtful(to - point - 1)
            || ValueParser.skipDigits(bytes, point + 1, to) < to)) {
      return false;
    }
    int end = to;
    while (end > point + 1 && bytes[end - 1] == '0') {
      end--;
    }
    out.append(bytes, from, point);
    if (end > point + 1) {
      out.append((byte) '.').append(bytes, point + 1, end);
    }
    out.end();
    return true;
  }

  @Override
  public String parse(String text) throws BadValue {
    BigDecimal number = spelling.read(text).stripTrailingZeros();
    double nearest = Double.parseDouble(number.toString());
    if (Double.isInfinite(nearest) || (nearest == 0 && number.signum() != 0)) {
      throw BadValue.unfit("out-of-range", "is outside the range of " + target.holder());
    }
    BigDecimal error = new BigDecimal(nearest).subtract(number).abs();
    if (error.compareTo(number.ulp()) < 0) {
      return number.toPlainString();
    }
    if (target.excess() == Conversion.Excess.REJECT) {
      throw BadValue.unfit(
              "too-precise", "has more digits than " + target.holder() + " holds; shorten it")
          .advising("or use a decimal or, if it may be rounded, set excess: round on the column");
    }
    adjusted.increment();
    return Values.spell(nearest);
  }
}
