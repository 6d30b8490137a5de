package io.flatbed.dist.tds;

import static java.nio.charset.StandardCharsets.UTF_16LE;

import java.io.ByteArrayOutputStream;
import java.util.HexFormat;

/** Little-endian fields of the TDS protocol, written into a reply. */
final class Wire extends ByteArrayOutputStream {
  Wire u8(int value) {
    write(value);
    return this;
  }

  Wire u16(int value) {
    return u8(value).u8(value >> 8);
  }

  Wire u32(int value) {
    return u16(value).u16(value >> 16);
  }

  Wire u64(long value) {
    return u32((int) value).u32((int) (value >> 32));
  }

  Wire raw(byte[] bytes) {
    writeBytes(bytes);
    return this;
  }

  Wire hex(String digits) {
    return raw(HexFormat.of().parseHex(digits));
  }

  Wire name(String text) {
    return u8(text.length()).raw(text.getBytes(UTF_16LE));
  }

  /** A token whose body has its length before it. */
  Wire token(int type, Wire body) {
    return u8(type).u16(body.size()).raw(body.toByteArray());
  }
}
