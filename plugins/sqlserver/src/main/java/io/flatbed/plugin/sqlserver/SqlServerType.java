package io.flatbed.plugin.sqlserver;

import static java.util.Objects.requireNonNullElse;

import io.flatbed.api.convert.Restriction;
import io.flatbed.api.data.Type;
import io.flatbed.plugin.database.spi.ColumnType;
import io.flatbed.plugin.database.spi.Restrictions;
import java.math.BigDecimal;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A column's type as the catalogue gives it, and what SQL Server would do to values that do not
 * fit.
 *
 * @param bytes its greatest length, or -1 for max
 */
record SqlServerType(
    String name, int bytes, int precision, int scale, @Nullable String collation, int codePage) {
  /** Enough for the longest date, time or UUID. */
  private static final String SHORT_TEXT = SqlServerDialect.nvarchar(40);

  private static final Pattern DATETIME = Pattern.compile(".{19}(\\.\\d(\\d[37]?)?)?");
  private static final Pattern OFFSET = Pattern.compile(".*[-+](14:00|(0\\d|1[0-3]):\\d\\d)");

  ColumnType describe() {
    return switch (name) {
      case "bit" -> ColumnType.of(name, Type.of(Type.Kind.BOOLEAN));
      case "tinyint" -> Restrictions.integer(name, 0, 255).stagedAs("bigint");
      case "smallint" ->
          Restrictions.integer(name, Short.MIN_VALUE, Short.MAX_VALUE).stagedAs("bigint");
      case "int" ->
          Restrictions.integer(name, Integer.MIN_VALUE, Integer.MAX_VALUE).stagedAs("bigint");
      case "bigint" -> ColumnType.of(name, Type.of(Type.Kind.INTEGER));
      case "decimal", "numeric" ->
          ColumnType.of(Type.decimal(precision, scale).toString(), Type.decimal(precision, scale));
      case "money" -> money(19, Long.SIZE);
      case "smallmoney" -> money(10, Integer.SIZE);
      case "float" -> ColumnType.of(name, Type.of(Type.Kind.FLOAT));
      case "real" ->
          ColumnType.of(name, Type.of(Type.Kind.FLOAT), Restrictions.SINGLE_PRECISION)
              .stagedAs("float");
      case "date" -> asText(name, Type.Kind.DATE);
      case "time" -> asText(scaled(), Type.Kind.TIME, Restrictions.secondDecimals(scale));
      case "datetime2" -> asText(scaled(), Type.Kind.TIMESTAMP, Restrictions.secondDecimals(scale));
      case "datetimeoffset" ->
          asText(
              scaled(),
              Type.Kind.TIMESTAMPTZ,
              Restrictions.secondDecimals(scale),
              matching(
                  OFFSET,
                  "out-of-range",
                  "has an offset past 14 hours, or with seconds; correct it",
                  null));
      case "datetime" ->
          asText(
              name,
              Type.Kind.TIMESTAMP,
              between("1753-01-01", "9999-12-31"),
              matching(
                  DATETIME,
                  "too-precise",
                  "would be rounded by datetime, whose milliseconds end in 0, 3 or 7; shorten it",
                  "or use datetime2"));
      case "smalldatetime" ->
          asText(
              name,
              Type.Kind.TIMESTAMP,
              between("1900-01-01", "2079-06-06"),
              matching(
                  Pattern.compile(".{16}:00"),
                  "too-precise",
                  "has seconds, which smalldatetime would round; drop them",
                  "or use datetime2"));
      case "uniqueidentifier" -> asText(name, Type.Kind.TEXT, Restrictions.UUID);
      case "nchar", "nvarchar" ->
          bytes < 0 ? text(name, -1) : text(name, bytes / 2, Restrictions.utf16Length(bytes / 2));
      case "ntext" -> text("nvarchar", -1);
      case "char", "varchar" -> text(name, bytes, CodePages.restrictions(codePage, bytes));
      case "text" -> text("varchar", -1, CodePages.restrictions(codePage, -1));
      case "binary", "varbinary", "image" ->
          ColumnType.of(
                  "varbinary(" + (name.equals("image") || bytes < 0 ? "max" : bytes) + ")",
                  Type.TEXT,
                  Restrictions.BINARY)
              .stagedAs(SHORT_TEXT);
      case "sql_variant" -> text("nvarchar", 4000, Restrictions.utf16Length(4000));
      default -> ColumnType.of(name, Type.TEXT).stagedAs(SqlServerDialect.nvarchar(-1));
    };
  }

  private String scaled() {
    return name + "(" + scale + ")";
  }

  /** The staged column has the target's collation, so that keys compare as they do there. */
  private ColumnType text(String type, int length, Restriction... restrictions) {
    return ColumnType.of(type + "(" + (length < 0 ? "max" : length) + ")", Type.TEXT, restrictions)
        .stagedAs(
            SqlServerDialect.nvarchar(length)
                + " COLLATE "
                + requireNonNullElse(collation, "DATABASE_DEFAULT"));
  }

  /** The driver shifts and shortens dates that it is given as objects. */
  private static ColumnType asText(String sql, Type.Kind kind, Restriction... restrictions) {
    return ColumnType.of(sql, Type.of(kind), restrictions).stagedAs(SHORT_TEXT);
  }

  private ColumnType money(int digits, int bits) {
    Type holds = Type.decimal(digits, 4);
    Restriction range =
        new Restriction(
            "out-of-range",
            "is outside the range of " + name + "; correct it",
            "or use a decimal column",
            (cells, row) -> new BigDecimal(cells.text(row)).unscaledValue().bitLength() < bits);
    return ColumnType.of(name, holds, range).stagedAs(holds.toString());
  }

  private Restriction between(String firstDay, String lastDay) {
    return new Restriction(
        "out-of-range",
        "is outside " + name + "'s range of " + firstDay + " to " + lastDay + "; correct it",
        "or use datetime2",
        (cells, row) -> {
          String day = cells.text(row).substring(0, firstDay.length());
          return day.compareTo(firstDay) >= 0 && day.compareTo(lastDay) <= 0;
        });
  }

  private static Restriction matching(
      Pattern form, String code, String objection, @Nullable String advice) {
    return new Restriction(
        code, objection, advice, (cells, row) -> form.matcher(cells.text(row)).matches());
  }
}
