package io.flatbed.plugin.fixedwidth;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.flatbed.api.problem.Problem;
import io.flatbed.plugin.csv.CsvSource;
import io.flatbed.plugin.csv.rows.TextRow;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Cuts a line into fields. One of another length has shifted or been cut, and cannot be trusted.
 */
final class Widths {
  private static final int WIDEST = 1_000_000;

  private final List<Integer> widths;
  private final long total;
  private final CsvSource.ShortRows shortRows;

  Widths(Map<String, Integer> columns, CsvSource.ShortRows shortRows) {
    widths = List.copyOf(columns.values());
    total = widths.stream().mapToLong(Integer::longValue).sum();
    this.shortRows = shortRows;
  }

  static void check(Map<String, Integer> columns) {
    if (columns.values().stream().anyMatch(width -> width < 1 || width > WIDEST)) {
      throw new IllegalArgumentException("a width must be from 1 to " + WIDEST);
    }
  }

  TextRow cut(TextRow record) {
    String line = record.fields().get(0);
    int length = line.codePointCount(0, line.length());
    List<String> fields = new ArrayList<>(widths.size());
    int at = 0;
    int left = length;
    for (int width : widths) {
      int end = line.offsetByCodePoints(at, Math.min(width, left));
      fields.add(line.substring(at, end).strip());
      left -= Math.min(width, left);
      at = end;
    }
    if (!line.substring(at).isBlank()) {
      fields.add(line.substring(at));
      return misfit(
          record,
          fields,
          "too-long",
          length,
          "correct it, or give the rest a column, or set record-length if the file has no line"
              + " ends");
    }
    if (length < total && shortRows == CsvSource.ShortRows.REJECT) {
      boolean fitsInBytes = line.getBytes(UTF_8).length == total;
      return misfit(
          record,
          fields,
          "too-short",
          length,
          fitsInBytes
              ? "its sender counts bytes, so ask for a single-byte encoding"
              : "it may be cut, or have tabs; if only its last spaces are gone, set short-rows:"
                  + " pad");
    }
    return new TextRow(record.line(), fields, null);
  }

  private TextRow misfit(
      TextRow record, List<String> fields, String code, int length, String remedy) {
    return new TextRow(
        record.line(),
        fields,
        Problem.of(
            code,
            "has %d characters, but its fields take %d; %s".formatted(length, total, remedy)));
  }
}
