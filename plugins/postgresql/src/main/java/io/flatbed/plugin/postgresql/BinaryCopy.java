package io.flatbed.plugin.postgresql;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.flatbed.api.data.Cells;
import io.flatbed.api.data.Type;
import io.flatbed.api.data.Values;
import io.flatbed.plugin.database.spi.ColumnType;
import io.flatbed.plugin.database.spi.TableColumn;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.temporal.ChronoField;
import java.util.HexFormat;
import java.util.List;
import java.util.UUID;
import org.postgresql.copy.CopyIn;

/**
 * Sends rows in COPY's binary format, which spares the server from parsing them. It converts
 * nothing there, so each value must go in exactly the form of its column's type.
 */
final class BinaryCopy {
  private static final byte[] SIGNATURE = "PGCOPY\n\377\r\n\0\0\0\0\0\0\0\0\0".getBytes(ISO_8859_1);
  private static final int BUFFER = 64 * 1024;
  private static final int MOST_GROWTH = 32;
  private static final long DAY_ZERO = LocalDate.of(2000, 1, 1).toEpochDay();
  private static final long MICROS_PER_SECOND = 1_000_000;
  private static final long MICROS_PER_DAY = 86_400 * MICROS_PER_SECOND;
  private static final int TIME_IN_TIMESTAMP = "2024-01-31 ".length();
  private static final int NEGATIVE = 0x4000;

  private enum Form {
    TEXT,
    INT2,
    INT4,
    INT8,
    FLOAT4,
    FLOAT8,
    NUMERIC,
    BOOL,
    DATE,
    TIME,
    TIMESTAMP,
    TIMESTAMPTZ,
    UUID
  }

  private final CopyIn copy;
  private final Form[] forms;
  private ByteBuffer out = ByteBuffer.allocate(BUFFER);

  BinaryCopy(CopyIn copy, List<TableColumn> columns) {
    this.copy = copy;
    forms = columns.stream().map(column -> form(column.type())).toArray(Form[]::new);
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

  void write(List<List<Cells>> batches) throws SQLException {
    out.put(SIGNATURE);
    for (List<Cells> batch : batches) {
      Cells[] columns = batch.toArray(Cells[]::new);
      for (int row = 0; row < columns[0].size(); row++) {
        writeRow(columns, row);
      }
    }
    out.putShort((short) -1);
    send();
  }

  /** Room is always left for the next row's count, or for the end. */
  private void writeRow(Cells[] columns, int row) throws SQLException {
    out.putShort((short) columns.length);
    for (int column = 0; column < columns.length; column++) {
      Cells cells = columns[column];
      if (cells.length(row) + MOST_GROWTH > out.remaining()) {
        send();
        out =
            cells.length(row) + MOST_GROWTH > out.capacity()
                ? ByteBuffer.allocate(cells.length(row) + MOST_GROWTH)
                : out;
      }
      if (cells.isNull(row)) {
        out.putInt(-1);
      } else {
        writeValue(forms[column], cells, row);
      }
    }
  }

  private void writeValue(Form form, Cells cells, int row) {
    byte[] text = cells.bytes();
    int from = cells.start(row);
    int to = cells.end(row);
    switch (form) {
      case TEXT -> out.putInt(to - from).put(text, from, to - from);
      case INT2 -> out.putInt(Short.BYTES).putShort((short) integer(text, from, to));
      case INT4 -> out.putInt(Integer.BYTES).putInt((int) integer(text, from, to));
      case INT8 -> out.putInt(Long.BYTES).putLong(integer(text, from, to));
      case FLOAT4 -> out.putInt(Float.BYTES).putFloat(Float.parseFloat(cells.text(row)));
      case FLOAT8 -> out.putInt(Double.BYTES).putDouble(Double.parseDouble(cells.text(row)));
      case NUMERIC -> writeNumeric(text, from, to);
      case BOOL -> out.putInt(1).put((byte) (text[from] == 't' ? 1 : 0));
      case DATE -> out.putInt(Integer.BYTES).putInt((int) days(text, from));
      case TIME -> out.putInt(Long.BYTES).putLong(micros(text, from, to));
      case TIMESTAMP ->
          out.putInt(Long.BYTES)
              .putLong(
                  days(text, from) * MICROS_PER_DAY + micros(text, from + TIME_IN_TIMESTAMP, to));
      case TIMESTAMPTZ -> {
        OffsetDateTime moment =
            (OffsetDateTime) Values.read(Type.Kind.TIMESTAMPTZ, cells.text(row));
        out.putInt(Long.BYTES)
            .putLong(
                moment.toEpochSecond() * MICROS_PER_SECOND
                    - DAY_ZERO * MICROS_PER_DAY
                    + moment.get(ChronoField.MICRO_OF_SECOND));
      }
      case UUID ->
          out.putInt(2 * Long.BYTES).put(HexFormat.of().parseHex(cells.text(row).replace("-", "")));
    }
  }

  /**
   * Groups of four digits each way from the point, after their count, the first one's weight, the
   * sign and the scale.
   */
  private void writeNumeric(byte[] text, int from, int to) {
    int first = text[from] == '-' ? from + 1 : from;
    int point = first;
    while (point < to && text[point] != '.') {
      point++;
    }
    int scale = Math.max(0, to - point - 1);
    int wholeGroups = (point - first + 3) / 4;
    int groups = wholeGroups + (scale + 3) / 4;
    out.putInt(Short.BYTES * (4 + groups))
        .putShort((short) groups)
        .putShort((short) (wholeGroups - 1))
        .putShort((short) (first > from ? NEGATIVE : 0))
        .putShort((short) scale);
    for (int group = 0; group < groups; group++) {
      int start = point + 4 * (group - wholeGroups) + (group < wholeGroups ? 0 : 1);
      int value = 0;
      for (int at = start; at < start + 4; at++) {
        value = 10 * value + (at >= first && at < to ? text[at] - '0' : 0);
      }
      out.putShort((short) value);
    }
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

  private static int pair(byte[] text, int at) {
    return 10 * (text[at] - '0') + (text[at + 1] - '0');
  }

  @SuppressWarnings("ByteBufferBackingArray") // It is always allocated here.
  private void send() throws SQLException {
    copy.writeToCopy(out.array(), 0, out.position());
    out.clear();
  }
}
