package io.flatbed.core.convert;

import io.flatbed.api.convert.Conversion;
import io.flatbed.api.data.Cells;
import io.flatbed.api.data.CellsBuilder;
import java.util.Optional;
import java.util.concurrent.atomic.LongAdder;

/** Holds text to a number of characters. */
record TextLength(Conversion target, LongAdder adjusted) implements ValueParser {
  @Override
  public boolean parseUsual(byte[] bytes, int from, int to, CellsBuilder out) {
    if (to - from > target.type().size()) {
      return false;
    }
    out.append(bytes, from, to).end();
    return true;
  }

  @Override
  public String parse(String text) throws BadValue {
    int length = text.codePointCount(0, text.length());
    int most = target.type().size();
    if (length <= most) {
      return text;
    }
    if (target.excess() != Conversion.Excess.CUT) {
      throw BadValue.unfit(
              "too-long",
              "has %d characters, but %s holds %d; shorten it"
                  .formatted(length, target.holder(), most))
          .advising("or widen the column");
    }
    adjusted.increment();
    return text.substring(0, text.offsetByCodePoints(0, most));
  }

  @Override
  public Optional<Cells> view(Cells cells) {
    int most = target.type().size();
    for (int row = 0; row < cells.size(); row++) {
      if (cells.length(row) > most) {
        return Optional.empty();
      }
    }
    return Optional.of(cells);
  }
}
