package io.flatbed.core.flow;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.flatbed.api.Stage;
import io.flatbed.api.data.Cells;
import io.flatbed.api.data.Schema;
import io.flatbed.api.data.Type;
import java.util.Arrays;
import java.util.List;

/** Makes null of the words that {@code formats.empty} lists, before any step sees them. */
final class EmptyWords {
  private EmptyWords() {}

  static Stage stage(Schema schema, List<String> words) {
    byte[][] spellings = words.stream().map(word -> word.getBytes(UTF_8)).toArray(byte[][]::new);
    return Stage.stateless(
        schema,
        (batch, rejects) ->
            batch.with(
                schema.columns().stream()
                    .map(
                        column ->
                            column.type().kind() == Type.Kind.TEXT
                                ? blank(batch.cells(column), spellings)
                                : batch.cells(column))
                    .toList()));
  }

  private static Cells blank(Cells cells, byte[][] words) {
    Cells trimmed = cells.bare();
    int[] bounds = new int[2 * cells.size()];
    for (int row = 0; row < cells.size(); row++) {
      if (!isOneOf(trimmed, row, words)) {
        bounds[2 * row] = cells.start(row);
        bounds[2 * row + 1] = cells.end(row);
      }
    }
    return new Cells(cells.bytes(), bounds, 0, 2, cells.size());
  }

  private static boolean isOneOf(Cells cells, int row, byte[][] words) {
    for (byte[] word : words) {
      if (Arrays.equals(cells.bytes(), cells.start(row), cells.end(row), word, 0, word.length)) {
        return true;
      }
    }
    return false;
  }
}
