package io.flatbed.plugin.fixedwidth;

import io.flatbed.api.problem.Problem;
import io.flatbed.plugin.text.spi.rows.ShortRows;
import io.flatbed.plugin.text.spi.rows.TextRow;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a line into fields. One of another length has shifted or been cut, and cannot be trusted.
 */
final class Widths {
  private static final int WIDEST = 1_000_000;

  private final List<Integer> widths;
  private final long total;
  private final Ruler ruler;
  private final ShortRows shortRows;

  Widths(Map<String, Integer> columns, ShortRows shortRows, Ruler ruler) {
    this.ruler = ruler;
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
    Optional<List<String>> cut = fields(ruler, line);
    if (cut.isEmpty()) {
      return record.with(
          Problem.of("shifted", "has a field that ends inside a character; correct it")
              .withAdvice("check widths and encoding"));
    }
    List<String> fields = cut.get();
    return new TextRow(record.line(), fields, fault(line, fields));
  }

  /** The values and, if it is more than spaces, the rest. */
  private Optional<List<String>> fields(Ruler by, String line) {
    return by.cut(line, widths)
        .map(
            pieces ->
                pieces.stream()
                    .limit(widths.size() + (pieces.get(widths.size()).isBlank() ? 0L : 1L))
                    .map(String::strip)
                    .toList());
  }

  private @Nullable Problem fault(String line, List<String> fields) {
    int length = ruler.length(line);
    if (fields.size() > widths.size()) {
      return misfit("too-long", length, "correct it")
          .withAdvice(
              "or give the rest a column, or set record-length if the file has no line ends");
    } else if (length >= total) {
      return null;
    }
    boolean otherInBytes =
        !ruler.isDeclared()
            && fields(ruler.inBytes(), line)
                .filter(other -> other.size() == widths.size() && !other.equals(fields))
                .isPresent();
    if (otherInBytes
        || (shortRows == ShortRows.REJECT
            && !ruler.countsBytes()
            && ruler.inBytes().length(line) == total)) {
      return misfit("too-short", length, "it may have been filled by bytes; fill it by characters")
          .withAdvice("set widths: bytes or widths: characters, whichever the sender counts");
    } else if (shortRows == ShortRows.PAD) {
      return null;
    }
    boolean mayBeCutNumber = Character.isDigit(line.charAt(line.length() - 1));
    return misfit("too-short", length, "it may be cut, or have tabs; fill it with spaces")
        .withAdvice(
            mayBeCutNumber || line.contains("\t")
                ? "if it is a footer, match its text with footer"
                : "if it is a footer, match its text with footer; if this sender drops only last"
                    + " spaces, set short-rows: pad");
  }

  private Problem misfit(String code, int length, String remedy) {
    return Problem.of(
        code, "has %d %s, but its fields take %d; %s".formatted(length, ruler, total, remedy));
  }
}
