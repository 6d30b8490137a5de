package io.flatbed.plugin.database.since;

import static java.util.Objects.requireNonNullElse;

import io.flatbed.api.data.Column;
import io.flatbed.api.data.Type;
import io.flatbed.api.data.Values;
import io.flatbed.api.problem.PipelineException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Puts the values of a rising column on one line of numbers: themselves, or seconds since 1970. */
record Scale(Type.Kind kind) {
  private static final BigDecimal DAY = BigDecimal.valueOf(Duration.ofDays(1).toSeconds());
  private static final int NANO_DIGITS = 9;

  static Scale of(Column column) {
    Type.Kind kind = column.type().kind();
    if (!kind.isNumeric() && (!kind.isTemporal() || kind == Type.Kind.TIME)) {
      throw new PipelineException(
          "since needs a number, date or timestamp, but "
              + column.name()
              + " is "
              + kind
              + "; cast it in the query, as a rowversion to bigint");
    }
    return new Scale(kind);
  }

  /** The scale of a value as Flatbed spells it. */
  static Scale ofValue(String spelled) {
    if (!spelled.matches("\\d{4}-.*")) {
      return new Scale(Type.Kind.DECIMAL);
    }
    return new Scale(
        !spelled.contains(" ")
            ? Type.Kind.DATE
            : spelled.matches(".* .*[-+].*") ? Type.Kind.TIMESTAMPTZ : Type.Kind.TIMESTAMP);
  }

  /** Whether a value means the same on both. One without a time zone does not on a scale with. */
  boolean isLike(Scale other) {
    return kind.isTemporal() == other.kind.isTemporal()
        && (kind == Type.Kind.TIMESTAMPTZ) == (other.kind == Type.Kind.TIMESTAMPTZ);
  }

  BigDecimal position(String spelled) {
    if (kind.isNumeric()) {
      return new BigDecimal(spelled);
    }
    Object value = Values.read(kind, spelled);
    return position(
        value instanceof OffsetDateTime zoned
            ? zoned
            : (value instanceof LocalDate day ? day.atStartOfDay() : (LocalDateTime) value)
                .atOffset(ZoneOffset.UTC));
  }

  /** Whether a value lies in the future, where it says nothing of how far the rows have come. */
  Predicate<BigDecimal> isAfter(OffsetDateTime now) {
    BigDecimal present =
        position(kind == Type.Kind.TIMESTAMPTZ ? now : now.withOffsetSameLocal(ZoneOffset.UTC));
    return position -> kind.isTemporal() && position.compareTo(present) > 0;
  }

  /** The lowest position that a row may still get, once there is one at another. */
  BigDecimal below(BigDecimal position, @Nullable LookBack given) {
    LookBack back = requireNonNullElse(given, LookBack.parse(kind.isTemporal() ? "10m" : "10000"));
    if (back.isTime() != kind.isTemporal() && back.amount().signum() != 0) {
      throw new PipelineException(
          "look-back must be "
              + (kind.isTemporal() ? "a time such as 10m" : "a number")
              + ", since the column is "
              + kind);
    }
    BigDecimal low = position.subtract(back.amount());
    return kind == Type.Kind.DATE ? low.divide(DAY, 0, RoundingMode.FLOOR).multiply(DAY) : low;
  }

  /** A value safely at or below a position, however the database rounds. */
  String bound(BigDecimal position) {
    BigDecimal whole = position.setScale(0, RoundingMode.FLOOR).subtract(BigDecimal.ONE);
    if (kind.isNumeric()) {
      return whole.toPlainString();
    }
    OffsetDateTime moment = Instant.ofEpochSecond(whole.longValueExact()).atOffset(ZoneOffset.UTC);
    return Values.spell(
        kind == Type.Kind.DATE
            ? moment.toLocalDate()
            : kind == Type.Kind.TIMESTAMP ? moment.toLocalDateTime() : moment);
  }

  private static BigDecimal position(OffsetDateTime moment) {
    return BigDecimal.valueOf(moment.toEpochSecond())
        .add(BigDecimal.valueOf(moment.getNano(), NANO_DIGITS));
  }
}
