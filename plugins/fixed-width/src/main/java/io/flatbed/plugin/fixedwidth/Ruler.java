package io.flatbed.plugin.fixedwidth;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Measures text in characters, or in the bytes that it had in its file. */
final class Ruler {
  private final Charset encoding;
  private final FixedWidth.@Nullable Unit unit;

  /** The unit is null where the pipeline does not say it. */
  Ruler(Charset encoding, FixedWidth.@Nullable Unit unit) {
    // Under its bare name, UTF-16 would count a byte order mark in every text.
    this.encoding = encoding.equals(StandardCharsets.UTF_16) ? StandardCharsets.UTF_16BE : encoding;
    this.unit = unit;
  }

  boolean isDeclared() {
    return unit != null;
  }

  boolean countsBytes() {
    return unit == FixedWidth.Unit.BYTES;
  }

  Ruler inBytes() {
    return new Ruler(encoding, FixedWidth.Unit.BYTES);
  }

  int length(String text) {
    return countsBytes() ? text.getBytes(encoding).length : text.codePointCount(0, text.length());
  }

  /** A piece for each width and then the rest; nothing if a width ends inside a character. */
  Optional<List<String>> cut(String line, List<Integer> widths) {
    List<String> pieces = new ArrayList<>(widths.size() + 1);
    byte[] bytes = countsBytes() ? line.getBytes(encoding) : null;
    int at = 0;
    int left = bytes == null ? length(line) : bytes.length;
    for (int index = 0; index <= widths.size(); index++) {
      int width = index < widths.size() ? Math.min(widths.get(index), left) : left;
      int end = bytes == null ? line.offsetByCodePoints(at, width) : at + width;
      pieces.add(bytes == null ? line.substring(at, end) : new String(bytes, at, width, encoding));
      left -= width;
      at = end;
    }
    return bytes == null || String.join("", pieces).equals(line)
        ? Optional.of(pieces)
        : Optional.empty();
  }

  @Override
  public String toString() {
    return countsBytes() ? "bytes" : "characters";
  }
}
