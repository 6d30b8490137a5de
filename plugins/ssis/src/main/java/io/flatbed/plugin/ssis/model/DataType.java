package io.flatbed.plugin.ssis.model;

import java.util.Locale;

/**
 * A type of SSIS, reduced to what decides a value.
 *
 * @param size the most characters, where 0 is no limit; or the most digits
 */
public record DataType(Kind kind, int size, int scale) {
  public static final DataType TEXT = of(Kind.TEXT);
  public static final DataType INTEGER = of(Kind.INTEGER);
  public static final DataType BOOLEAN = of(Kind.BOOLEAN);
  public static final DataType TIMESTAMP = of(Kind.TIMESTAMP);

  /** The families of types. */
  public enum Kind {
    TEXT,
    INTEGER,
    DECIMAL,
    MONEY,
    REAL,
    FLOAT,
    BOOLEAN,
    DATE,
    TIME,
    TIMESTAMP,
    TIMESTAMPTZ,
    GUID,
    OTHER
  }

  public static DataType of(Kind kind) {
    return new DataType(kind, 0, 0);
  }

  /** From a name such as {@code wstr} or {@code DT_WSTR}. */
  public static DataType named(String name, int length, int precision, int scale) {
    return switch (name.toLowerCase(Locale.ROOT).replaceFirst("^dt_", "")) {
      case "str", "wstr" -> new DataType(Kind.TEXT, length, 0);
      case "text", "ntext" -> TEXT;
      case "i1", "i2", "i4", "i8", "ui1", "ui2", "ui4", "ui8" -> INTEGER;
      case "numeric" -> new DataType(Kind.DECIMAL, precision == 0 ? 18 : precision, scale);
      case "decimal" -> new DataType(Kind.DECIMAL, 29, scale);
      case "cy" -> new DataType(Kind.MONEY, 19, 4);
      case "r4" -> of(Kind.REAL);
      case "r8" -> of(Kind.FLOAT);
      case "bool" -> BOOLEAN;
      case "dbdate" -> of(Kind.DATE);
      case "dbtime", "dbtime2" -> of(Kind.TIME);
      case "date", "dbtimestamp", "dbtimestamp2", "filetime" -> TIMESTAMP;
      case "dbtimestampoffset" -> of(Kind.TIMESTAMPTZ);
      case "guid" -> of(Kind.GUID);
      default -> of(Kind.OTHER);
    };
  }

  public boolean is(Kind other) {
    return kind == other;
  }

  public boolean isText() {
    return kind == Kind.TEXT;
  }

  public boolean isNumber() {
    return kind == Kind.INTEGER || isFixedPoint() || isFloating();
  }

  public boolean isFixedPoint() {
    return kind == Kind.DECIMAL || kind == Kind.MONEY;
  }

  public boolean isFloating() {
    return kind == Kind.REAL || kind == Kind.FLOAT;
  }

  /** Whether its values have a day. */
  public boolean hasDate() {
    return kind == Kind.DATE || kind == Kind.TIMESTAMP || kind == Kind.TIMESTAMPTZ;
  }

  /** Whether each value of another type is one of this, as it stands. */
  public boolean holds(DataType other) {
    if (isText()) {
      return other.isText() && (size == 0 || (other.size > 0 && other.size <= size));
    } else if (isFixedPoint()) {
      return other.isFixedPoint() && other.scale == scale;
    }
    return kind == other.kind || (isFloating() && other.isFloating());
  }
}
