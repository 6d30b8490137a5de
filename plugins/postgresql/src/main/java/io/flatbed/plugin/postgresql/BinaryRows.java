package io.flatbed.plugin.postgresql;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.flatbed.api.data.Cells;
import io.flatbed.api.data.Type;
import io.flatbed.api.data.Values;
import io.flatbed.api.data.Words;
import io.flatbed.plugin.database.spi.ColumnType;
import io.flatbed.plugin.database.spi.TableColumn;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.temporal.ChronoField;
import java.util.HexFormat;
import java.util.List;
import java.util.UUID;

/**
 * Puts rows into COPY's binary format, which spares the server from parsing them. It converts
 * nothing there, so each value must go in exactly the form of its column's type.
 */
final class BinaryRows {
  private static final long DAY_ZERO = LocalDate.of(2000, 1, 1).toEpochDay();
  private static final long MICROS_PER_SECOND = 1_000_000;
  private static final long MICROS_PER_DAY = 86_400 * MICROS_PER_SECOND;
  private static final int TIME_IN_TIMESTAMP = "2024-01-31 ".length();
  private static final int NEGATIVE = 0x4000;
  private static final int NULL_LENGTH = -1;

  private enum Form {
    TEXT(0),
    NUMERIC(6 * Short.BYTES),
    UUID(2 * Long.BYTES),
    INT2(Short.BYTES),
    INT4(Integer.BYTES),
    INT8(Long.BYTES),
    FLOAT4(Float.BYTES),
    FLOAT8(Double.BYTES),
    BOOL(1),
    DATE(Integer.BYTES),
    TIME(Long.BYTES),
    TIMESTAMP(Long.BYTES),
    TIMESTAMPTZ(Long.BYTES);

    /** A value's bytes; for a text or a numeric, the most that it has beyond its spelling's. */
    final int size;

    Form(int size) {
      this.size = size;
    }
  }

  private final Form[] forms;
  private final Cells[] columns;
  private final byte[] out;

  private BinaryRows(List<TableColumn> table, List<Cells> batch) {
    forms = new Form[table.size()];
    columns = batch.toArray(new Cells[0]);
    long rows = columns[0].size();
    long room = rows * Short.BYTES + 2 * Long.BYTES;
    for (int column = 0; column < forms.length; column++) {
      Form form = form(table.get(column).type());
      forms[column] = form;
      room += rows * (Integer.BYTES + form.size);
      room += form == Form.TEXT || form == Form.NUMERIC ? bytesIn(columns[column]) : 0;
    }
    out = new byte[Math.toIntExact(room)];
  }

  /** Each row as one cell. */
  static Cells of(List<TableColumn> table, List<Cells> batch) {
    return new BinaryRows(table, batch).putRows();
  }

  private static Form form(ColumnType type) {
    String declared = type.staged();
    return switch (type.holds().kind()) {
      case TEXT -> declared.equals("uuid") ? Form.UUID : Form.TEXT;
      case INTEGER ->
          declared.equals("smallint")
              ? Form.INT2
              : declared.equals("integer") ? Form.INT4 : Form.INT8;
      case FLOAT -> declared.equals("real") ? Form.FLOAT4 : Form.FLOAT8;
      case DECIMAL -> Form.NUMERIC;
      case BOOLEAN -> Form.BOOL;
      case DATE -> Form.DATE;
      case TIME -> Form.TIME;
      case TIMESTAMP -> Form.TIMESTAMP;
      case TIMESTAMPTZ -> Form.TIMESTAMPTZ;
    };
  }

  private static long bytesIn(Cells cells) {
    long bytes = 0;
    for (int row = 0; row < cells.size(); row++) {
      bytes += cells.length(row);
    }
    return bytes;
  }

  private Cells putRows() {
    int[] bounds = new int[columns[0].size() + 1];
    for (int row = 0; row + 1 < bounds.length; row++) {
      bounds[row + 1] = putRow(row, bounds[row]);
    }
    return new Cells(out, bounds, 0, 1, bounds.length - 1);
  }

  /** Like all that put something, it gives where that ends. */
  private int putRow(int row, int start) {
    int at = put(columns.length, Short.BYTES, start);
    for (int column = 0; column < columns.length; column++) {
      Cells cells = columns[column];
      at =
          cells.isNull(row)
              ? put(NULL_LENGTH, Integer.BYTES, at)
              : putValue(forms[column], cells.bytes(), cells.start(row), cells.end(row), at);
    }
    return at;
  }

  private int putValue(Form form, byte[] text, int from, int to, int at) {
    if (form == Form.TEXT) {
      Words.copy(text, from, out, put(to - from, Integer.BYTES, at), to - from);
      return at + Integer.BYTES + to - from;
    } else if (form == Form.NUMERIC) {
      return putNumeric(text, from, to, at);
    } else if (form == Form.UUID) {
      byte[] id = HexFormat.of().parseHex(string(text, from, to).replace("-", ""));
      return putValue(Form.TEXT, id, 0, id.length, at);
    }
    return put(asNumber(form, text, from, to), form.size, put(form.size, Integer.BYTES, at));
  }

  private static long asNumber(Form form, byte[] text, int from, int to) {
    return switch (form) {
      case INT2, INT4, INT8 -> integer(text, from, to);
      case FLOAT4 -> Float.floatToRawIntBits(Float.parseFloat(string(text, from, to)));
      case FLOAT8 -> Double.doubleToRawLongBits(Double.parseDouble(string(text, from, to)));
      case BOOL -> text[from] == 't' ? 1 : 0;
      case DATE -> days(text, from);
      case TIME -> micros(text, from, to);
      case TIMESTAMP ->
          days(text, from) * MICROS_PER_DAY + micros(text, from + TIME_IN_TIMESTAMP, to);
      case TIMESTAMPTZ ->
          micros((OffsetDateTime) Values.read(Type.Kind.TIMESTAMPTZ, string(text, from, to)));
      case TEXT, NUMERIC, UUID -> throw new IllegalArgumentException(form + " is not one number");
    };
  }

  /**
   * Groups of four digits each way from the point, after their count, the first one's weight, the
   * sign and the scale.
   */
  private int putNumeric(byte[] text, int from, int to, int start) {
    int first = text[from] == '-' ? from + 1 : from;
    int point = first;
    while (point < to && text[point] != '.') {
      point++;
    }
    int scale = Math.max(0, to - point - 1);
    int wholeGroups = (point - first + 3) / 4;
    int groups = wholeGroups + (scale + 3) / 4;
    int at = put(Short.BYTES * (4L + groups), Integer.BYTES, start);
    at = put(groups, Short.BYTES, at);
    at = put(wholeGroups - 1, Short.BYTES, at);
    at = put(first > from ? NEGATIVE : 0, Short.BYTES, at);
    at = put(scale, Short.BYTES, at);
    for (int group = 0; group < groups; group++) {
      int digits = point + 4 * (group - wholeGroups) + (group < wholeGroups ? 0 : 1);
      int value = 0;
      for (int place = 0; place < 4; place++) {
        int digit = digits + place;
        value = 10 * value + (digit >= first && digit < to ? text[digit] - '0' : 0);
      }
      at = put(value, Short.BYTES, at);
    }
    return at;
  }

  /** Puts the last bytes of a number, highest first. */
  private int put(long number, int size, int at) {
    Words.put(out, at, Long.reverseBytes(number << (Long.SIZE - Byte.SIZE * size)));
    return at + size;
  }

  private static long integer(byte[] text, int from, int to) {
    long value = 0;
    for (int at = text[from] == '-' ? from + 1 : from; at < to; at++) {
      value = 10 * value + (text[at] - '0');
    }
    return text[from] == '-' ? -value : value;
  }

  private static long days(byte[] text, int at) {
    return LocalDate.of(
                100 * pair(text, at) + pair(text, at + 2), pair(text, at + 5), pair(text, at + 8))
            .toEpochDay()
        - DAY_ZERO;
  }

  private static long micros(byte[] text, int from, int to) {
    long micros =
        (pair(text, from) * 3600L + pair(text, from + 3) * 60L + pair(text, from + 6))
            * MICROS_PER_SECOND;
    long unit = MICROS_PER_SECOND / 10;
    for (int at = from + "17:00:00.".length(); at < to; at++, unit /= 10) {
      micros += unit * (text[at] - '0');
    }
    return micros;
  }

  private static long micros(OffsetDateTime moment) {
    return moment.toEpochSecond() * MICROS_PER_SECOND
        - DAY_ZERO * MICROS_PER_DAY
        + moment.get(ChronoField.MICRO_OF_SECOND);
  }

  private static int pair(byte[] text, int at) {
    return 10 * (text[at] - '0') + (text[at + 1] - '0');
  }

  private static String string(byte[] text, int from, int to) {
    return new String(text, from, to - from, US_ASCII);
  }
}
