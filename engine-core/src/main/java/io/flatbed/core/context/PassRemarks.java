package io.flatbed.core.context;

import io.flatbed.api.Remarks;
import io.flatbed.api.report.Report;
import io.flatbed.api.report.TableCounts;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What one pass learns about its delivery, for the result. */
public final class PassRemarks implements Remarks {
  private final Set<String> missing = new LinkedHashSet<>();
  private final Set<String> unknown = new LinkedHashSet<>();
  private final Set<String> notes = new LinkedHashSet<>();
  private final List<TableCounts> tables = new ArrayList<>();
  private final List<Map.Entry<String, String>> matches = new ArrayList<>();
  private @Nullable String mark;
  private String latestNote = "";
  private List<String> columns = List.of();

  private Report.Counts counts = Report.Counts.NONE;

  @Override
  public synchronized void drift(List<String> missingColumns, List<String> unknownColumns) {
    missing.addAll(missingColumns);
    unknown.addAll(unknownColumns);
  }

  @Override
  public synchronized void matched(String header, String becomes) {
    matches.add(Map.entry(header, becomes));
  }

  public synchronized List<Map.Entry<String, String>> matches() {
    return List.copyOf(matches);
  }

  @Override
  public synchronized void note(String sentence) {
    notes.add(sentence);
    latestNote = sentence;
  }

  @Override
  public synchronized void table(TableCounts table) {
    for (int index = 0; index < tables.size(); index++) {
      TableCounts before = tables.get(index);
      if (before.name().equals(table.name())) {
        tables.set(
            index,
            new TableCounts(
                table.name(),
                before.inserted() + table.inserted(),
                before.updated() + table.updated(),
                before.deleted() + table.deleted(),
                before.existing() + table.existing()));
        return;
      }
    }
    tables.add(table);
  }

  /** Takes the columns of an input, and of each further one those that are new. */
  public synchronized void addColumns(List<String> names) {
    Set<String> known = Set.copyOf(columns);
    columns =
        Stream.concat(columns.stream(), names.stream().filter(name -> !known.contains(name)))
            .toList();
  }

  public synchronized void counted(Report.Counts newCounts) {
    counts = newCounts;
  }

  public synchronized Report.Counts counts() {
    return counts;
  }

  public synchronized Report.Drift drift() {
    return new Report.Drift(List.copyOf(missing), List.copyOf(unknown));
  }

  public synchronized List<String> notes() {
    return List.copyOf(notes);
  }

  public synchronized List<TableCounts> tables() {
    return List.copyOf(tables);
  }

  public synchronized List<String> columns() {
    return columns;
  }

  public synchronized String latestNote() {
    return latestNote;
  }

  public synchronized void marked(String value) {
    mark = value;
  }

  public synchronized @Nullable String mark() {
    return mark;
  }
}
