package io.flatbed.plugin.headerdetail;

import static java.util.Objects.requireNonNull;

import io.flatbed.api.Context;
import io.flatbed.api.convert.Conversion;
import io.flatbed.api.convert.Converter;
import io.flatbed.api.data.Batch;
import io.flatbed.api.data.Cells;
import io.flatbed.api.data.CellsBuilder;
import io.flatbed.api.data.Column;
import io.flatbed.api.data.Origin;
import io.flatbed.api.data.Type;
import io.flatbed.api.data.Values;
import io.flatbed.api.problem.PipelineException;
import io.flatbed.api.problem.Problem;
import io.flatbed.api.problem.Rejects;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.text.ParsePosition;
import java.time.DateTimeException;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Spells one field's values as its options say, before they are padded. It is safe for any thread.
 */
final class FieldSpelling {
  private static final Pattern NUMBER = Pattern.compile("\\s*[-+]?[.,]?\\d[\\d.,]*-?\\s*");

  private final Field field;
  private final Type.@Nullable Kind readAs;
  private final @Nullable Converter converter;
  private final boolean cutsText;

  /** The type is that of the values that it will be given. */
  FieldSpelling(Field field, Type given, Context context) {
    this.field = field;
    Type.Kind kind = given.kind();
    if (field.format() != null && kind != Type.Kind.TEXT && !kind.isTemporal()) {
      throw new PipelineException(
          "format is for a date or time, but "
              + field.name()
              + " is "
              + kind
              + "; use implied-decimals, or FORMAT in a derive");
    }
    readAs =
        field.isNumber()
            ? Type.Kind.DECIMAL
            : field.format() == null
                ? null
                : kind == Type.Kind.TEXT || kind == Type.Kind.DATE ? Type.Kind.TIMESTAMP : kind;
    converter =
        readAs == null
            ? null
            : context.converter(
                new Column(0, field.name(), given, false),
                Conversion.strict(field.name(), Type.of(readAs), "its field", List.of()));
    // A number or a date that is cut would be another.
    cutsText =
        field.excess() == Conversion.Excess.CUT
            && field.width() != null
            && readAs == null
            && kind == Type.Kind.TEXT;
  }

  boolean canRefuse() {
    return converter != null;
  }

  Cells spell(Cells values, Batch batch, Rejects rejects) {
    if (converter == null && !cutsText) {
      return values;
    }
    Cells typed =
        converter == null
            ? values
            : converter.convert(batch.with(List.of(values.trimmed())), rejects);
    CellsBuilder spelled = new CellsBuilder(typed.size(), 12 * typed.size());
    for (int row = 0; row < typed.size(); row++) {
      String text = typed.text(row);
      Origin origin = batch.origin(row);
      Consumer<Problem> objections = problem -> rejects.reject(origin, problem);
      spelled.add(
          typed.isNull(row)
              ? null
              : cutsText
                  ? cut(text)
                  : field.isNumber() ? number(text, objections) : time(text, objections));
    }
    return spelled.build();
  }

  private String cut(String text) {
    return NUMBER.matcher(text).matches()
        ? text
        : text.substring(
            0,
            text.offsetByCodePoints(
                0, Math.min(requireNonNull(field.width()), text.codePointCount(0, text.length()))));
  }

  private String number(String text, Consumer<Problem> objections) {
    BigDecimal number = new BigDecimal(text);
    if (field.per() != null) {
      number = number.divide(BigDecimal.valueOf(field.per()), 0, RoundingMode.CEILING);
    }
    if (field.digits() != null) {
      number = number.remainder(BigDecimal.TEN.pow(field.digits()));
    }
    Integer decimals = field.impliedDecimals();
    if (decimals == null) {
      return number.toPlainString();
    }
    if (field.excess() == Conversion.Excess.REJECT
        && number.stripTrailingZeros().scale() > decimals) {
      objections.accept(
          Problem.ofValue(
                  field.name(),
                  text,
                  "too-precise",
                  "has more than the " + decimals + " decimals that its field holds; shorten it")
              .withAdvice("or set excess: round"));
    }
    return number
        .setScale(
            decimals,
            field.excess() == Conversion.Excess.CUT ? RoundingMode.DOWN : RoundingMode.HALF_UP)
        .unscaledValue()
        .toString();
  }

  /** A year of two digits is the one thing that a pattern can change rather than leave out. */
  private String time(String text, Consumer<Problem> objections) {
    DateTimeFormatter format = requireNonNull(field.format()).formatter();
    TemporalAccessor value = (TemporalAccessor) Values.read(requireNonNull(readAs), text);
    try {
      String spelled = format.format(value);
      TemporalAccessor back = format.parseUnresolved(spelled, new ParsePosition(0));
      if (back != null
          && back.isSupported(ChronoField.YEAR)
          && back.getLong(ChronoField.YEAR) != value.getLong(ChronoField.YEAR)) {
        objections.accept(
            Problem.ofValue(
                    field.name(),
                    text,
                    "out-of-range",
                    "is outside the years 1950 to 2049, for which two digits stand; correct it")
                .withAdvice("or write it with FORMAT in a derive"));
      }
      return spelled;
    } catch (DateTimeException e) {
      throw new PipelineException(
          "the format " + field.format() + " asks for more than " + field.name() + " has");
    }
  }
}
