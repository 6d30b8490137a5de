package io.flatbed.core.convert;

import io.flatbed.api.RecordReader;
import io.flatbed.api.convert.Conversion;
import io.flatbed.api.convert.Converter;
import io.flatbed.api.data.Column;
import io.flatbed.api.data.Type;
import io.flatbed.api.option.Formats;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** Makes the converters of one pass, and counts the values that they were told to change. */
public final class Converters {
  /** How many values of a column were changed in one way. */
  public record Change(String column, String what, long count) {}

  private record Tally(String column, String what, LongAdder count) {}

  private final Formats formats;
  private final NumberSpelling.Mark sendersMark;
  private final boolean dateCells;
  private final Queue<Tally> tallies;

  /** Takes into account the source's delimiter, since files with decimal commas have semicolons. */
  public Converters(Formats formats, @Nullable String delimiter) {
    this(formats, delimiter, false, new ConcurrentLinkedQueue<>());
  }

  private Converters(
      Formats formats, @Nullable String delimiter, boolean dateCells, Queue<Tally> tallies) {
    this.tallies = tallies;
    this.dateCells = dateCells;
    this.formats = formats;
    NumberSpelling.Mark undeclared =
        hintsAtDecimalCommas(delimiter)
            ? NumberSpelling.Mark.PROBABLY_COMMA
            : NumberSpelling.Mark.UNKNOWN;
    String mark = formats.decimal();
    sendersMark =
        mark == null
            ? undeclared
            : mark.equals(",") ? NumberSpelling.Mark.COMMA : NumberSpelling.Mark.POINT;
  }

  /**
   * Converters that share these counts, for a source with a delimiter, and perhaps with {@linkplain
   * RecordReader#hasDateCells date cells}.
   */
  public Converters forSource(@Nullable String delimiter, boolean withDateCells) {
    return new Converters(formats, delimiter, withDateCells, tallies);
  }

  public Converter converter(Column from, Conversion to) {
    LongAdder adjusted =
        tally(to.name(), to.excess() == Conversion.Excess.ROUND ? "rounded" : "cut");
    ValueParser parser = parser(from.type(), to, adjusted);
    return new ColumnConverter(
        from,
        to,
        to.notation().values().isEmpty()
            ? parser
            : new SpelledValues(to.notation(), parser(Type.TEXT, to, adjusted)),
        tally(to.name(), "invalid, and left empty"));
  }

  /** A sentence for each column in which values were changed. */
  public List<String> notes() {
    Map<List<String>, Long> changed = new LinkedHashMap<>();
    for (Tally tally : tallies) {
      if (tally.count().sum() > 0) {
        changed.merge(List.of(tally.column(), tally.what()), tally.count().sum(), Long::sum);
      }
    }
    return changed.entrySet().stream()
        .map(
            count ->
                "%s: %d %s %s"
                    .formatted(
                        count.getKey().get(0),
                        count.getValue(),
                        count.getValue() == 1 ? "value was" : "values were",
                        count.getKey().get(1)))
        .toList();
  }

  public List<Change> changes() {
    return tallies.stream()
        .map(tally -> new Change(tally.column(), tally.what(), tally.count().sum()))
        .filter(change -> change.count() > 0)
        .toList();
  }

  /** Counts what another process has changed, in the place where this one would have. */
  public void add(Change change) {
    tallies.stream()
        .filter(
            tally -> tally.column().equals(change.column()) && tally.what().equals(change.what()))
        .map(Tally::count)
        .findFirst()
        .orElseGet(() -> tally(change.column(), change.what()))
        .add(change.count());
  }

  private @Nullable ValueParser parser(Type from, Conversion to, LongAdder adjusted) {
    if (from.equals(to.type()) && to.impliedDecimals() == 0) {
      return null;
    }
    NumberSpelling numbers =
        new NumberSpelling(
            from.kind() == Type.Kind.TEXT ? sendersMark : NumberSpelling.Mark.POINT, to.notation());
    return switch (to.type().kind()) {
      case TEXT -> to.type().size() == 0 ? null : new TextLength(to, adjusted);
      case INTEGER, DECIMAL -> {
        ValueParser exact = new ExactParser(numbers, to, adjusted);
        yield from.kind() == Type.Kind.BOOLEAN
            ? flag -> exact.parse(flag.equals("true") ? "1" : "0")
            : exact;
      }
      case FLOAT -> new FloatParser(numbers, to, adjusted);
      case BOOLEAN -> new BooleanParser();
      case DATE, TIME, TIMESTAMP, TIMESTAMPTZ ->
          new TemporalParser(
              formats, from.kind().isTemporal() ? withoutPatterns(to) : to, dateCells, adjusted);
    };
  }

  /** Patterns describe the sender's text, not values that already have a type. */
  private static Conversion withoutPatterns(Conversion to) {
    return new Conversion(
        to.name(),
        to.type(),
        to.holder(),
        List.of(),
        0,
        to.invalid(),
        to.excess(),
        to.restrictions());
  }

  private LongAdder tally(String column, String what) {
    Tally tally = new Tally(column, what, new LongAdder());
    tallies.add(tally);
    return tally.count();
  }

  public static boolean hintsAtDecimalCommas(@Nullable String delimiter) {
    return ";".equals(delimiter);
  }
}
