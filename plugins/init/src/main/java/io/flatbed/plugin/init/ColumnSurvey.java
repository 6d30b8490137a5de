package io.flatbed.plugin.init;

import static java.util.stream.Collectors.joining;

import io.flatbed.api.Environment;
import io.flatbed.api.convert.Conversion;
import io.flatbed.api.data.Batch;
import io.flatbed.api.data.Cells;
import io.flatbed.api.data.Column;
import io.flatbed.api.data.Type;
import io.flatbed.api.option.Formats;
import io.flatbed.api.problem.Problem;
import io.flatbed.plugin.text.spi.rows.ValueShapes;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The types that every value of a column has so far converted to, by the engine's own conversion.
 */
final class ColumnSurvey {
  /** Leading zeros, a plus sign, a dash or an E, or more digits than any count has, mark a code. */
  private static final Pattern CODE =
      Pattern.compile("-?0\\d.*|\\+.*|-?\\d{16,}|\\d+[eE]\\d+|.*\\d [-\\d ]*");

  private static final int USUAL_DIGITS = 18;
  private static final int LEAST_BELOW_A_LABEL = 2;
  private static final int MOST_EMPTY_WORDS = 5;

  /** A type under some formats, and how many digits the values have under it. */
  private static final class Candidate {
    final Type.Kind kind;
    final Formats formats;
    int wholeDigits;
    int decimals;

    Candidate(Type.Kind kind, Formats.@Nullable DateOrder dates, @Nullable String mark) {
      this.kind = kind;
      this.formats = new Formats(dates, mark, List.of(), null);
    }
  }

  private final Column first;
  private final Environment environment;
  private final List<Candidate> candidates = new ArrayList<>();
  private final BitSet files = new BitSet();
  private final Set<String> emptyWords = new TreeSet<>();
  private @Nullable String oddFirst;
  private boolean hasValues;
  private boolean looksLikeCodes;

  ColumnSurvey(Column first, Environment environment) {
    this.first = first;
    this.environment = environment;
    Stream.of(null, ".", ",")
        .forEach(mark -> candidates.add(new Candidate(Type.Kind.DECIMAL, null, mark)));
    candidates.add(new Candidate(Type.Kind.BOOLEAN, null, null));
    for (Type.Kind kind :
        List.of(Type.Kind.DATE, Type.Kind.TIMESTAMP, Type.Kind.TIMESTAMPTZ, Type.Kind.TIME)) {
      Stream.of(null, Formats.DateOrder.DAY_FIRST, Formats.DateOrder.MONTH_FIRST)
          .forEach(order -> candidates.add(new Candidate(kind, order, null)));
    }
  }

  void seenIn(int file) {
    files.set(file);
  }

  void add(Cells cells, String delimiter, boolean startsAFile) {
    // A word above nothing but numbers is a label or a mistake, and no reason to make them all
    // text.
    boolean labelled =
        startsAFile
            && cells.size() > LEAST_BELOW_A_LABEL
            && !cells.isNull(0)
            && cells.text(0).chars().noneMatch(Character::isDigit)
            && !ValueShapes.likeNoValue(cells.text(0))
            && IntStream.range(1, cells.size())
                .allMatch(row -> !cells.isNull(row) && ValueShapes.likeNumber(cells.text(row)));
    oddFirst = labelled ? cells.text(0) : oddFirst;
    Batch values =
        Batch.of(List.of(cells))
            .filter(
                row ->
                    !cells.isNull(row) && !(labelled && row == 0) && !noteIfEmptyWord(cells, row));
    hasValues |= values.size() > 0;
    // One value rules most types out, at less cost than thousands.
    candidates.removeIf(
        candidate ->
            !takes(candidate, values.filter(row -> row == 0), delimiter)
                || !takes(candidate, values, delimiter));
    if (!looksLikeCodes
        && candidates.stream().anyMatch(candidate -> candidate.kind == Type.Kind.DECIMAL)) {
      looksLikeCodes =
          IntStream.range(0, cells.size()).anyMatch(row -> CODE.matcher(cells.text(row)).matches());
    }
  }

  private boolean noteIfEmptyWord(Cells cells, int row) {
    if (candidates.isEmpty()
        || Character.isDigit(cells.bytes()[cells.start(row)])
        || !ValueShapes.likeNoValue(cells.text(row))
        || (emptyWords.size() >= MOST_EMPTY_WORDS && !emptyWords.contains(cells.text(row)))) {
      return false;
    }
    emptyWords.add(cells.text(row));
    return true;
  }

  String header() {
    return first.name();
  }

  int position() {
    return first.index();
  }

  int fileCount() {
    return files.cardinality();
  }

  boolean everMeets(ColumnSurvey other) {
    return files.intersects(other.files);
  }

  int firstFile() {
    return files.nextSetBit(0);
  }

  /** The narrowest type that loses nothing. */
  Type type(Formats formats) {
    return emptyWords.isEmpty() ? typeOfValues(formats) : Type.TEXT;
  }

  /** What an operator should know of the type; empty if nothing. */
  String remark(Formats formats) {
    Type ofValues = typeOfValues(formats);
    if (ofValues.equals(Type.TEXT)) {
      return emptyWords.isEmpty() || hasValues
          ? whyText()
          : "only " + String.join(", ", emptyWords) + " in the samples";
    } else if (!emptyWords.isEmpty()) {
      return "%s but for %s; with formats: {empty: [%s]}, which holds for every column, it can be %s"
          .formatted(
              ofValues.kind().isNumeric() ? "numbers" : ofValues.kind() + "s",
              String.join(", ", emptyWords),
              emptyWords.stream()
                  .map(word -> "'" + word.replace("'", "''") + "'")
                  .collect(joining(", ")),
              ofValues);
    }
    return oddFirst == null
        ? ""
        : "the first row has "
            + Problem.quote(oddFirst)
            + ", and will be rejected; if that is data, make this text";
  }

  private Type typeOfValues(Formats formats) {
    if (!hasValues
        || (looksLikeCodes
            && candidates.stream().anyMatch(candidate -> candidate.kind == Type.Kind.DECIMAL))) {
      return Type.TEXT;
    }
    return numeric(Optional.ofNullable(formats.decimal()))
        .or(
            () ->
                candidates.stream()
                    .filter(candidate -> candidate.kind == Type.Kind.BOOLEAN)
                    .findFirst()
                    .map(candidate -> Type.of(candidate.kind)))
        .or(() -> temporal(Optional.ofNullable(formats.dates())))
        .orElse(Type.TEXT);
  }

  /** Why a column that looks like more than text is left as text; empty otherwise. */
  String whyText() {
    if (!hasValues) {
      return "empty in the samples";
    } else if (candidates.isEmpty()) {
      return "";
    } else if (looksLikeCodes) {
      return "codes, whose leading zeros or length a number would lose";
    }
    return candidates.get(0).kind == Type.Kind.DECIMAL
        ? "numbers, once formats.decimal says which mark is meant"
        : "dates, once formats.dates says whether the day or the month is first";
  }

  Optional<Type> numeric(Optional<String> mark) {
    return candidates.stream()
        .filter(
            candidate ->
                hasValues
                    && !looksLikeCodes
                    && candidate.kind == Type.Kind.DECIMAL
                    && Optional.ofNullable(candidate.formats.decimal()).equals(mark))
        .filter(candidate -> candidate.wholeDigits + candidate.decimals <= Type.MOST_DIGITS)
        .findFirst()
        .map(
            candidate ->
                candidate.decimals == 0 && candidate.wholeDigits <= USUAL_DIGITS
                    ? Type.of(Type.Kind.INTEGER)
                    : Type.decimal(
                        candidate.wholeDigits + candidate.decimals + 2 <= USUAL_DIGITS
                            ? USUAL_DIGITS
                            : Type.MOST_DIGITS,
                        candidate.decimals));
  }

  Optional<Type> temporal(Optional<Formats.DateOrder> order) {
    return candidates.stream()
        .filter(
            candidate ->
                hasValues
                    && candidate.kind.isTemporal()
                    && Optional.ofNullable(candidate.formats.dates()).equals(order))
        .findFirst()
        .map(candidate -> Type.of(candidate.kind));
  }

  private boolean takes(Candidate candidate, Batch values, String delimiter) {
    AtomicBoolean refused = new AtomicBoolean();
    Cells converted =
        environment
            .converter(
                new Column(0, header(), Type.TEXT, false),
                Conversion.strict(header(), Type.of(candidate.kind), "", List.of()),
                candidate.formats,
                delimiter)
            .convert(values, (origin, problem) -> refused.set(true));
    for (int row = 0;
        !refused.get() && candidate.kind == Type.Kind.DECIMAL && row < converted.size();
        row++) {
      BigDecimal number = new BigDecimal(converted.text(row));
      candidate.wholeDigits = Math.max(candidate.wholeDigits, number.precision() - number.scale());
      candidate.decimals = Math.max(candidate.decimals, number.scale());
    }
    return !refused.get();
  }
}
