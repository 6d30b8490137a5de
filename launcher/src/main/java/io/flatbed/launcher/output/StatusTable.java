package io.flatbed.launcher.output;

import static java.util.stream.Collectors.joining;

import io.flatbed.api.report.Report;
import io.flatbed.engine.FeedStatus;
import io.flatbed.launcher.terminal.Terminal;
import java.time.format.DateTimeFormatter;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The morning's table: a line for each pipeline, those that need someone first. */
public record StatusTable(List<FeedStatus> statuses) {
  private static final List<String> HEADS =
      List.of("STATE", "PIPELINE", "LAST", "ROWS", "NEXT", "WHY");
  private static final DateTimeFormatter MINUTE = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm");
  private static final int ROWS = HEADS.indexOf("ROWS");

  public void printOn(Terminal terminal) {
    List<FeedStatus> sorted =
        statuses.stream().sorted(Comparator.comparing(status -> !status.needsSomeone())).toList();
    List<List<String>> rows =
        Stream.concat(Stream.of(HEADS), sorted.stream().map(StatusTable::cells)).toList();
    int[] widths =
        IntStream.range(0, HEADS.size())
            .map(column -> rows.stream().mapToInt(row -> row.get(column).length()).max().orElse(0))
            .toArray();
    terminal.print(line(HEADS, widths));
    for (int index = 0; index < sorted.size(); index++) {
      String line = line(rows.get(index + 1), widths);
      terminal.print(
          colourOf(sorted.get(index)), line.substring(0, widths[0]), line.substring(widths[0]));
    }
    long wanting = statuses.stream().filter(FeedStatus::needsSomeone).count();
    terminal.print(
        "\n"
            + (wanting == 0 ? "None" : wanting)
            + " of "
            + statuses.size()
            + (wanting > 1 ? " need" : " needs")
            + " someone.");
  }

  private static List<String> cells(FeedStatus status) {
    return Stream.of(
            status.state().toString(),
            status.pipeline(),
            status.last().map(Report::time).map(MINUTE::format).orElse("-"),
            status
                .last()
                .filter(last -> last.kind() == null)
                .map(last -> String.format(Locale.ROOT, "%,d", last.counts().loaded()))
                .orElse("-"),
            status.next().map(MINUTE::format).orElse("-"),
            status.why())
        .map(cell -> Terminal.printable(cell).replaceAll("[\n\t]", " "))
        .toList();
  }

  private static String line(List<String> cells, int[] widths) {
    return IntStream.range(0, cells.size())
        .mapToObj(
            column -> {
              String room = " ".repeat(widths[column] - cells.get(column).length());
              return column == ROWS ? room + cells.get(column) : cells.get(column) + room;
            })
        .collect(joining("  "))
        .stripTrailing();
  }

  private static Terminal.Colour colourOf(FeedStatus status) {
    return switch (status.state()) {
      case OK -> Terminal.Colour.GREEN;
      case NEVER, PAUSED -> Terminal.Colour.FAINT;
      case PARTIAL, HELD -> Terminal.Colour.YELLOW;
      case LATE, REJECTED, FAILED -> Terminal.Colour.RED;
    };
  }
}
