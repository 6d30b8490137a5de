package io.flatbed.launcher.output;

import static java.util.stream.Collectors.joining;

import io.flatbed.api.data.Column;
import io.flatbed.engine.PreviewResult;
import io.flatbed.launcher.terminal.Terminal;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A preview for people. */
public final class PreviewText {
  private static final int WIDEST_CELL = 40;
  private static final int MOST_PROBLEMS = 10;

  private PreviewText() {}

  public static String of(PreviewResult preview) {
    String name = ResultText.near(preview.file());
    return Stream.of(
            Terminal.printable(name),
            table(
                preview.matches().stream()
                    .map(match -> List.of(match.getKey(), "->", match.getValue()))
                    .toList()),
            preview.tables().stream()
                .map(table -> titled(table, preview.tables().size() > 1))
                .collect(joining("\n\n")),
            Stream.concat(
                    preview.problems().stream()
                        .limit(MOST_PROBLEMS)
                        .map(found -> ResultText.problem(name, found)),
                    preview.notes().stream())
                .map(PreviewText::oneLine)
                .collect(joining("\n")))
        .filter(part -> !part.isBlank())
        .collect(joining("\n\n"));
  }

  private static String titled(PreviewResult.Table table, boolean amongOthers) {
    List<List<String>> rows = new ArrayList<>(table.rows());
    rows.add(0, table.columns().stream().map(Column::name).toList());
    rows.add(1, table.columns().stream().map(column -> column.type().toString()).toList());
    return (amongOthers ? oneLine(table.title()) + ":\n" : "") + table(rows);
  }

  private static String table(List<List<String>> rows) {
    List<List<String>> cells =
        rows.stream().map(row -> row.stream().map(PreviewText::cell).toList()).toList();
    int[] widths =
        IntStream.range(0, cells.isEmpty() ? 0 : cells.get(0).size())
            .map(column -> cells.stream().mapToInt(row -> row.get(column).length()).max().orElse(0))
            .toArray();
    return cells.stream()
        .map(
            row ->
                IntStream.range(0, widths.length)
                    .mapToObj(
                        column ->
                            row.get(column) + " ".repeat(widths[column] - row.get(column).length()))
                    .collect(joining("  "))
                    .stripTrailing())
        .collect(joining("\n"));
  }

  private static String cell(String value) {
    String shown = oneLine(value);
    return shown.length() > WIDEST_CELL ? shown.substring(0, WIDEST_CELL - 3) + "..." : shown;
  }

  private static String oneLine(String text) {
    return Terminal.printable(text).replace("\n", "\\n").replace("\t", "\\t");
  }
}
