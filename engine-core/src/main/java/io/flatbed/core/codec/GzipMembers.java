package io.flatbed.core.codec;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.ZipException;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.io.input.CloseShieldInputStream;

/**
 * All the members of a gzip, which may be followed by zeros up to the end of a block, and by
 * nothing else.
 */
final class GzipMembers extends InputStream {
  private final BufferedInputStream packed;
  private InputStream member;

  GzipMembers(BufferedInputStream packed) throws IOException {
    this.packed = packed;
    member = open();
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
  }

  @Override
  public int read(byte[] bytes, int from, int length) throws IOException {
    int read = member.read(bytes, from, length);
    while (read < 0 && hasAnotherMember()) {
      member.close();
      member = open();
      read = member.read(bytes, from, length);
    }
    return read;
  }

  @Override
  public void close() throws IOException {
    member.close();
  }

  private InputStream open() throws IOException {
    return new GzipCompressorInputStream(CloseShieldInputStream.wrap(packed));
  }

  private boolean hasAnotherMember() throws IOException {
    packed.mark(1);
    int next = packed.read();
    if (next > 0) {
      packed.reset();
      return true;
    }
    while (next == 0) {
      next = packed.read();
    }
    if (next > 0) {
      throw new ZipException("there is more after the padding");
    }
    return false;
  }
}
