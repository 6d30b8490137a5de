package io.flatbed.plugin.text.spi.write;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.flatbed.api.data.Batch;
import io.flatbed.api.data.Cells;
import io.flatbed.api.data.CellsBuilder;
import io.flatbed.api.problem.Problem;
import io.flatbed.api.problem.RejectedException;
import io.flatbed.api.problem.Rejects;
import java.nio.charset.Charset;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.StandardCharsets;

/** Turns UTF-8 into a file's encoding. A character that it lacks makes a bad row, never a "?". */
public final class Transcoder {
  private final Charset charset;
  private final boolean marked;

  Transcoder(Charset encoding, boolean bom) {
    // Java's UTF-16 would put a byte order mark before every line.
    boolean unordered = encoding.equals(StandardCharsets.UTF_16);
    charset = unordered ? UTF_16LE : encoding;
    marked = bom || unordered;
  }

  /** What a file starts with: its byte order mark, if it has one, and this text. */
  public byte[] start(String text) {
    return encode(marked ? "\uFEFF" + text : text);
  }

  String decode(byte[] bytes) {
    return new String(bytes, charset);
  }

  boolean holdsEverything() {
    return charset.name().startsWith("UTF");
  }

  private byte[] encode(String text) {
    if (!charset.newEncoder().canEncode(text)) {
      throw new RejectedException(
          "not-encodable",
          "the header has a character that " + charset + " lacks",
          "write the file as UTF-8");
    }
    return text.getBytes(charset);
  }

  /** Rejects the values of a column that cannot be encoded. */
  public void check(Batch batch, String column, Cells cells, Rejects rejects) {
    if (holdsEverything()) {
      return;
    }
    CharsetEncoder encoder = charset.newEncoder();
    for (int row = 0; row < cells.size(); row++) {
      if (!encoder.canEncode(cells.text(row))) {
        rejects.reject(
            batch.origin(row),
            Problem.ofValue(
                    column,
                    cells.text(row),
                    "not-encodable",
                    "has a character that " + charset + " lacks; correct it")
                .withAdvice("or write the file as UTF-8"));
      }
    }
  }

  /** Encodes lines whose values have been {@link #check checked}. */
  public Cells encode(Cells lines) {
    if (charset.equals(UTF_8)) {
      return lines;
    }
    CellsBuilder encoded = new CellsBuilder(lines.size(), lines.bytes().length);
    for (int row = 0; row < lines.size(); row++) {
      encoded.append(lines.text(row).getBytes(charset)).end();
    }
    return encoded.build();
  }
}
