package io.flatbed.dist.tds;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.primitives.Bytes;
import java.io.ByteArrayOutputStream;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The few wire types that Flatbed's conversations use. */
record TdsType(int code, int length, int precision, int scale) {
  static final String COLLATION = "0904d00034";
  static final TdsType BIGINT = new TdsType(0x26, 8, 0, 0);
  static final TdsType TEXT = new TdsType(0xE7, 8000, 0, 0);

  private static final int BIT = 0x68;
  private static final int FLOAT = 0x6D;
  private static final int DECIMAL = 0x6A;
  private static final int NUMERIC = 0x6C;
  private static final int MAX = 0xFFFF;

  /** The type of a work table's column; anything else is a failure of the test. */
  static TdsType declared(String sql) {
    Matcher form =
        Pattern.compile("(bigint|bit|float|decimal|nvarchar|int)(?:\\((\\w+)(?:,(\\d+))?\\))?")
            .matcher(sql);
    assertThat(form.lookingAt()).as(sql).isTrue();
    return switch (form.group(1)) {
      case "bit" -> new TdsType(BIT, 1, 0, 0);
      case "float" -> new TdsType(FLOAT, 8, 0, 0);
      case "decimal" ->
          new TdsType(
              DECIMAL, 17, Integer.parseInt(form.group(2)), Integer.parseInt(form.group(3)));
      case "nvarchar" ->
          new TdsType(
              TEXT.code,
              form.group(2).equals("max") ? MAX : 2 * Integer.parseInt(form.group(2)),
              0,
              0);
      default -> BIGINT;
    };
  }

  static TdsType read(ByteBuffer in) {
    int code = in.get() & 0xFF;
    if (code == TEXT.code) {
      int length = in.getShort() & MAX;
      in.position(in.position() + COLLATION.length() / 2);
      return new TdsType(code, length, 0, 0);
    }
    boolean exact = code == DECIMAL || code == NUMERIC;
    return new TdsType(code, in.get(), exact ? in.get() : 0, exact ? in.get() : 0);
  }

  void write(Wire out) {
    out.u8(code);
    if (code == TEXT.code) {
      out.u16(length).hex(COLLATION);
    } else if (code == DECIMAL) {
      out.u8(length).u8(precision).u8(scale);
    } else {
      out.u8(length);
    }
  }

  /** Writes a value of {@link #TEXT} or {@link #BIGINT}. */
  void writeValue(Wire out, Object value) {
    if (code != TEXT.code) {
      out.u8(Long.BYTES).u64(((Number) value).longValue());
    } else if (value == null) {
      out.u16(MAX);
    } else {
      out.u16(2 * value.toString().length()).raw(value.toString().getBytes(UTF_16LE));
    }
  }

  Object readValue(ByteBuffer in) {
    if (code == TEXT.code) {
      return length == MAX ? chunkedText(in) : text(in, in.getShort());
    }
    byte[] bytes = new byte[in.get()];
    in.get(bytes);
    ByteBuffer value = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    if (bytes.length == 0) {
      return null;
    }
    return switch (code) {
      case BIT -> bytes[0] == 1;
      case FLOAT -> value.getDouble();
      case DECIMAL, NUMERIC -> decimal(bytes);
      default -> bytes.length == Long.BYTES ? value.getLong() : (long) value.getInt();
    };
  }

  static String text(ByteBuffer in, int bytes) {
    if (bytes < 0) {
      return null;
    }
    byte[] units = new byte[bytes];
    in.get(units);
    return new String(units, UTF_16LE);
  }

  private static String chunkedText(ByteBuffer in) {
    if (in.getLong() == -1) {
      return null;
    }
    ByteArrayOutputStream units = new ByteArrayOutputStream();
    for (int size = in.getInt(); size > 0; size = in.getInt()) {
      byte[] chunk = new byte[size];
      in.get(chunk);
      units.writeBytes(chunk);
    }
    return units.toString(UTF_16LE);
  }

  private BigDecimal decimal(byte[] signAndDigits) {
    byte[] digits = Arrays.copyOfRange(signAndDigits, 1, signAndDigits.length);
    Bytes.reverse(digits);
    BigDecimal magnitude = new BigDecimal(new BigInteger(1, digits), scale);
    return signAndDigits[0] == 1 ? magnitude : magnitude.negate();
  }
}
