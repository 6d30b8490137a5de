package io.flatbed.console.view;

import static java.util.stream.Collectors.joining;

import io.flatbed.console.draft.Draft;
import io.flatbed.engine.Amendments;
import io.flatbed.engine.BadRecordList;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Collectors;

/**
 * A page of bad records.
 *
 * @param base the address of all of them
 * @param headers with one for each cell that a record here has too many
 * @param first the place of the page's first record among those that are listed, from 0
 */
public record Grid(
    String base,
    BadRecordList list,
    Optional<BadRecordList.Rule> rule,
    List<String> headers,
    List<Row> rows,
    int first,
    int perPage) {
  private static final int MOST_ROWS = 50;
  private static final int MOST_CELLS = 3000;

  /** The number is the record's in its list. */
  public record Row(int number, long line, List<Cell> cells, List<String> reasons) {
    public boolean isEdited() {
      return cells.stream().anyMatch(Cell::isEdited);
    }
  }

  /** The reason is empty unless the cell is at fault. */
  public record Cell(int place, String text, String reason, boolean isEdited) {
    public String tone() {
      return isEdited ? "edited" : reason.isEmpty() ? "plain" : "faulty";
    }
  }

  /**
   * The edits are those of this input which the list does not have. The page counts from 1, and a
   * rule that is not there stands for all.
   */
  public static Grid of(
      String base, BadRecordList list, int ruleId, int page, List<Amendments.Edit> edits)
      throws IOException {
    Optional<BadRecordList.Rule> rule =
        list.rules().stream().filter(one -> one.id() == ruleId).findFirst();
    int perPage = Math.max(1, Math.min(MOST_ROWS, MOST_CELLS / list.headers().size()));
    int total = rule.map(BadRecordList.Rule::records).orElse(list.size());
    int first = Math.max(0, Math.min(page - 1, (total - 1) / perPage)) * perPage;
    Map<Integer, List<Amendments.Edit>> byCell =
        edits.stream().collect(Collectors.groupingBy(Amendments.Edit::cell));
    List<Row> rows =
        list.page(rule, first, perPage).stream().map(record -> rowOf(record, byCell)).toList();
    int widest = rows.stream().mapToInt(row -> row.cells().size()).max().orElse(0);
    List<String> headers = new ArrayList<>(list.headers());
    headers.addAll(Collections.nCopies(Math.max(0, widest - headers.size()), "(one too many)"));
    return new Grid(base, list, rule, headers, rows, first, perPage);
  }

  public int total() {
    return rule.map(BadRecordList.Rule::records).orElse(list.size());
  }

  public int page() {
    return first / perPage + 1;
  }

  public int pages() {
    return (total() - 1) / perPage + 1;
  }

  public String linkTo(int page) {
    return Links.with(rule.map(this::linkTo).orElse(base), "page", page);
  }

  public String linkTo(BadRecordList.Rule other) {
    return Links.with(base, "rule", other.id());
  }

  private static Row rowOf(
      BadRecordList.BadRecord record, Map<Integer, List<Amendments.Edit>> edits) {
    List<Cell> cells = new ArrayList<>();
    for (String text : record.cells()) {
      OptionalInt place = OptionalInt.of(cells.size());
      Optional<String> edited =
          Draft.valueAfter(edits.getOrDefault(cells.size(), List.of()), record.line());
      cells.add(
          new Cell(
              cells.size(),
              edited.orElse(text),
              record.reasons().stream()
                  .filter(reason -> reason.cell().equals(place))
                  .map(BadRecordList.Reason::words)
                  .collect(joining("; ")),
              edited.isPresent()));
    }
    return new Row(
        record.number(),
        record.line(),
        cells,
        record.reasons().stream().map(BadRecordList.Reason::words).toList());
  }
}
