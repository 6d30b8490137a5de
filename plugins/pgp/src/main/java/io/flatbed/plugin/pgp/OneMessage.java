package io.flatbed.plugin.pgp;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PushbackInputStream;
import java.util.Arrays;

/** Passes a file on, and notes what follows its armour: the library stops there without a word. */
final class OneMessage extends InputStream {
  private static final String END = "-----END PGP MESSAGE-----";

  private static final byte[] MARK = "\uFEFF".getBytes(UTF_8);

  private final PushbackInputStream file;
  private final StringBuilder line = new StringBuilder();

  /** A packet starts with its highest bit set, and what follows one is the library's to refuse. */
  private final boolean isBinary;

  private boolean hasEnded;
  private boolean hasMore;

  /** An editor may have put a byte order mark before armour. */
  OneMessage(InputStream encrypted) throws IOException {
    file = new PushbackInputStream(encrypted, MARK.length);
    byte[] start = file.readNBytes(MARK.length);
    file.unread(Arrays.equals(start, MARK) ? new byte[0] : start);
    isBinary = start.length > 0 && start[0] < 0 && !Arrays.equals(start, MARK);
  }

  /** Reads to the end, and tells whether anything but white space followed the armour. */
  boolean isFollowed() throws IOException {
    transferTo(OutputStream.nullOutputStream());
    return hasMore;
  }

  @Override
  public int read() throws IOException {
    int next = file.read();
    if (next >= 0 && !isBinary) {
      see(next);
    }
    return next;
  }

  @Override
  public int read(byte[] into, int from, int length) throws IOException {
    int count = file.read(into, from, length);
    for (int at = 0; at < count && !isBinary; at++) {
      see(Byte.toUnsignedInt(into[from + at]));
    }
    return count;
  }

  private void see(int next) {

    hasMore |= hasEnded && next > ' ';
    if (next == '\n' || next == '\r') {
      line.setLength(0);
    } else if (line.length() < END.length()) {
      hasEnded |= line.append((char) next).length() == END.length() && END.contentEquals(line);
    }
  }
}
