package io.flatbed.core.convert;

import io.flatbed.api.convert.Conversion;
import io.flatbed.api.data.Cells;
import io.flatbed.api.data.CellsBuilder;
import io.flatbed.api.data.Type;
import io.flatbed.api.data.Values;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Optional;
import java.util.concurrent.atomic.LongAdder;

/** Reads integers and decimals. */
final class ExactParser implements ValueParser {
  private static final int SAFE_INTEGER_DIGITS = 18;
  private static final int NOT_USUAL = -1;

  private final NumberSpelling spelling;
  private final Conversion target;
  private final LongAdder adjusted;
  private final boolean isInteger;
  private final boolean isBounded;
  private final int scale;
  private final int wholeDigits;
  private final boolean takesUsual;

  ExactParser(NumberSpelling spelling, Conversion target, LongAdder adjusted) {
    this.spelling = spelling;
    this.target = target;
    this.adjusted = adjusted;
    isInteger = target.type().kind() == Type.Kind.INTEGER;
    isBounded = isInteger || target.type().size() > 0;
    scale = target.type().scale();
    wholeDigits = isInteger ? SAFE_INTEGER_DIGITS : target.type().size() - scale;
    takesUsual = scale >= 0 && target.impliedDecimals() == 0;
  }

  @Override
  public Optional<Cells> view(Cells cells) {
    boolean mayBeSpelled =
        takesUsual && (scale == 0 || (spelling.point() == '.' && !spelling.isDoubtful(scale)));
    return mayBeSpelled && isSpelled(cells) ? Optional.of(cells) : Optional.empty();
  }

  private boolean isSpelled(Cells cells) {
    for (int row = 0; row < cells.size(); row++) {
      if (!cells.isNull(row) && !isSpelled(cells.bytes(), cells.start(row), cells.end(row))) {
        return false;
      }
    }
    return true;
  }

  private boolean isSpelled(byte[] bytes, int from, int to) {
    int point = from < to ? endOfWhole(bytes, from, to) : NOT_USUAL;
    return scale == 0
        ? point == to
        : point != NOT_USUAL
            && point == to - scale - 1
            && bytes[point] == '.'
            && ValueParser.skipDigits(bytes, point + 1, to) == to;
  }

  /** Where the sign and the digits before the point end, if they are as {@link Values} has them. */
  private int endOfWhole(byte[] bytes, int from, int to) {
    int first = bytes[from] == '-' ? from + 1 : from;
    int end = ValueParser.skipDigits(bytes, first, to);
    int digits = end - first;
    return digits == 0 || digits > wholeDigits || (bytes[first] == '0' && end > from + 1)
        ? NOT_USUAL
        : end;
  }

  @Override
  public boolean parseUsual(byte[] bytes, int from, int to, CellsBuilder out) {
    int point = takesUsual ? endOfWhole(bytes, from, to) : NOT_USUAL;
    if (point == NOT_USUAL) {
      return false;
    }
    int decimals = Math.max(0, to - point - 1);
    if (point < to
        && (bytes[point] != spelling.point()
            || decimals > scale
            || spelling.isDoubtful(decimals)
            || ValueParser.skipDigits(bytes, point + 1, to) < to)) {
      return false;
    }
    out.append(bytes, from, point);
    if (scale > 0) {
      out.append((byte) '.').append(bytes, to - decimals, to);
      for (int padded = decimals; padded < scale; padded++) {
        out.append((byte) '0');
      }
    }
    out.end();
    return true;
  }

  @Override
  public String parse(String text) throws BadValue {
    BigDecimal number = spelling.readExact(text);
    if (target.impliedDecimals() > 0) {
      if (number.scale() != 0) {
        throw BadValue.unfit(
                "ambiguous-number",
                "has a decimal mark, but its decimals are implied; send the digits alone")
            .advising("the column has implied-decimals");
      }
      number = number.movePointLeft(target.impliedDecimals());
    }
    if (!isBounded) {
      return number.toPlainString();
    }
    BigDecimal scaled =
        number.setScale(
            scale,
            target.excess() == Conversion.Excess.ROUND ? RoundingMode.HALF_UP : RoundingMode.DOWN);
    boolean changed = scaled.compareTo(number) != 0;
    if (changed && target.excess() == Conversion.Excess.REJECT) {
      int decimals = number.stripTrailingZeros().scale();
      throw BadValue.unfit(
              "too-precise",
              "has %d decimal%s, but %s holds %s; correct it"
                  .formatted(
                      decimals,
                      decimals == 1 ? "" : "s",
                      target.holder(),
                      scale == 0 ? "none" : scale))
          .advising("if it may be rounded, set excess: round on the column");
    }
    if (isInteger && scaled.unscaledValue().bitLength() >= Long.SIZE) {
      throw BadValue.unfit("out-of-range", "is too large for " + target.holder() + "; correct it")
          .advising("or use text or decimal(38,0) for it");
    } else if (!isInteger && scaled.signum() != 0 && scaled.precision() - scale > wholeDigits) {
      throw BadValue.unfit(
              "out-of-range",
              "has %d digits before the point, but %s holds %d; correct it"
                  .formatted(scaled.precision() - scale, target.holder(), wholeDigits))
          .advising("or widen the column");
    }
    if (changed) {
      adjusted.increment();
    }
    return scaled.toPlainString();
  }
}
