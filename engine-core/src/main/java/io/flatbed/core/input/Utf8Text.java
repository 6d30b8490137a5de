package io.flatbed.core.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Utf8;
import io.flatbed.api.Input;
import io.flatbed.api.Scope;
import io.flatbed.api.data.Words;
import io.flatbed.api.problem.RejectedException;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.LineNumberReader;
import java.io.PushbackInputStream;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.ProxyInputStream;
import org.apache.commons.io.input.ReaderInputStream;

/** Turns bytes into valid UTF-8, or rejects them. Nothing is guessed and nothing replaced. */
public final class Utf8Text {
  private static final int BUFFER = 8192;

  /** For some encodings, the one that Windows writes under the same name. */
  private static final Map<String, String> WIDER =
      Map.of(
          "Shift_JIS",
          "windows-31j",
          "GB2312",
          "GB18030",
          "GBK",
          "GB18030",
          "EUC-KR",
          "x-windows-949",
          "Big5",
          "x-windows-950");

  private Utf8Text() {}

  /** Opens the bytes as {@link Input#openText} describes. */
  public static InputStream open(Scope.Factory<InputStream> bytes, Charset declared)
      throws IOException {
    BOMInputStream content = withoutMark(bytes.make());
    return checked(content, markOf(content).orElse(declared), bytes);
  }

  /** Whether a byte that is a line end is always one, and what follows it can be read by itself. */
  static boolean canBeCut(Charset encoding) {
    return encoding.equals(UTF_8)
        || (encoding.canEncode()
            && encoding.newEncoder().maxBytesPerChar() == 1
            && Arrays.equals("\r\n".getBytes(encoding), "\r\n".getBytes(UTF_8)));
  }

  /** Opens some of the bytes. A message gives its line among them all. */
  static InputStream checked(
      InputStream content, Charset encoding, Scope.Factory<InputStream> bytes) throws IOException {
    Supplier<RejectedException> notText =
        () ->
            new RejectedException(
                "encoding",
                "line "
                    + lineOfFirstBadByte(bytes, encoding)
                    + " is not "
                    + encoding
                    + " text; save the file as UTF-8",
                advice(encoding));
    if (encoding.equals(UTF_8)) {
      return new BufferedInputStream(new Checked(content, notText), BUFFER);
    }
    Reader text = new InputStreamReader(content, encoding.newDecoder());
    return new ProxyInputStream(
        ReaderInputStream.builder().setReader(text).setCharset(UTF_8).get()) {
      @Override
      protected void handleIOException(IOException error) throws IOException {
        if (error instanceof CharacterCodingException) {
          throw notText.get();
        }
        throw error;
      }
    };
  }

  private static String advice(Charset encoding) {
    String wider = WIDER.get(encoding.name());
    return (wider != null
            ? "or, as senders mostly mean that by " + encoding + ", set encoding: " + wider
            : "or give the source the encoding that the sender uses, such as encoding: windows-1252"
                + " in Western Europe or windows-31j in Japan")
        + "; it then holds for every file of the feed, and one in another may be misread";
  }

  private static BOMInputStream withoutMark(InputStream bytes) throws IOException {
    return BOMInputStream.builder()
        .setInputStream(bytes)
        .setByteOrderMarks(
            ByteOrderMark.UTF_8,
            ByteOrderMark.UTF_16LE,
            ByteOrderMark.UTF_16BE,
            ByteOrderMark.UTF_32LE,
            ByteOrderMark.UTF_32BE)
        .get();
  }

  static Optional<Charset> markedEncoding(InputStream bytes) throws IOException {
    return markOf(withoutMark(bytes));
  }

  private static Optional<Charset> markOf(BOMInputStream content) throws IOException {
    return Optional.ofNullable(content.getBOMCharsetName()).map(Charset::forName);
  }

  private static long lineOfFirstBadByte(Scope.Factory<InputStream> bytes, Charset encoding) {
    // A noncharacter marks the place, which a decoder that throws would not tell.
    String mark = "\uFFFF";
    CharsetDecoder marking =
        encoding
            .newDecoder()
            .replaceWith(mark)
            .onMalformedInput(CodingErrorAction.REPLACE)
            .onUnmappableCharacter(CodingErrorAction.REPLACE);
    try (LineNumberReader text =
        new LineNumberReader(new InputStreamReader(withoutMark(bytes.make()), marking))) {
      int read;
      do {
        read = text.read();
      } while (read >= 0 && read != mark.charAt(0));
      return text.getLineNumber() + 1L;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Checks UTF-8 without decoding it. A character that a read would split waits for the next. */
  private static final class Checked extends PushbackInputStream {
    private static final int LONGEST_CHARACTER = 4;

    private final Supplier<RejectedException> notText;

    Checked(InputStream content, Supplier<RejectedException> notText) {
      super(content, LONGEST_CHARACTER);
      this.notText = notText;
    }

    @Override
    public int read(byte[] bytes, int from, int length) throws IOException {
      int end = from;
      for (int read = 0; read >= 0 && end < from + length; end += Math.max(read, 0)) {
        read = super.read(bytes, end, from + length - end);
      }
      int whole = end;
      if (end == from + length) {
        do {
          whole--;
        } while (end - whole < LONGEST_CHARACTER && (bytes[whole] & 0xC0) == 0x80);
        unread(bytes, whole, end - whole);
      }
      if (!isWellFormed(bytes, from, whole)) {
        throw notText.get();
      }
      return end == from ? -1 : whole - from;
    }

    /** ASCII is passed over a word at a time, and each run of other bytes is checked by itself. */
    private static boolean isWellFormed(byte[] bytes, int from, int to) {
      int at = skipAscii(bytes, from, to);
      while (at < to) {
        int end = at;
        while (end < to && bytes[end] < 0) {
          end++;
        }
        if (!Utf8.isWellFormed(bytes, at, end - at)) {
          return false;
        }
        at = skipAscii(bytes, end, to);
      }
      return true;
    }

    private static int skipAscii(byte[] bytes, int from, int to) {
      int at = from;
      while (at + 4 * Long.BYTES <= to
          && ((Words.get(bytes, at)
                      | Words.get(bytes, at + Long.BYTES)
                      | Words.get(bytes, at + 2 * Long.BYTES)
                      | Words.get(bytes, at + 3 * Long.BYTES))
                  & Words.TOP_BITS)
              == 0) {
        at += 4 * Long.BYTES;
      }
      for (; at + Long.BYTES <= to; at += Long.BYTES) {
        long marks = Words.get(bytes, at) & Words.TOP_BITS;
        if (marks != 0) {
          return at + Words.first(marks);
        }
      }
      while (at < to && bytes[at] >= 0) {
        at++;
      }
      return at;
    }
  }
}
