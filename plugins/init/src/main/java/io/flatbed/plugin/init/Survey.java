package io.flatbed.plugin.init;

import io.flatbed.api.Environment;
import io.flatbed.api.RecordReader;
import io.flatbed.api.Source;
import io.flatbed.api.data.Batch;
import io.flatbed.api.data.Column;
import io.flatbed.api.data.Names;
import io.flatbed.api.data.Records;
import io.flatbed.api.data.Type;
import io.flatbed.api.option.Formats;
import io.flatbed.api.problem.PipelineException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;

/** What some samples have: the union of their columns, and what each column's values could be. */
final class Survey {
  private final Environment environment;
  private final Map<String, ColumnSurvey> columns = new LinkedHashMap<>();
  private final Set<String> delimiters = new TreeSet<>();
  private final List<String> badRows = new ArrayList<>();
  private int files;
  private boolean hasTotals;
  private boolean hasLabelRows;
  private boolean ofWorkbooks;

  Survey(Environment environment) {
    this.environment = environment;
  }

  void add(Path file, boolean workbook, Source source) throws IOException {
    if (files > 0 && workbook != ofWorkbooks) {
      throw new PipelineException(
          file + ": a pipeline reads workbooks or text, not both; give samples of one kind");
    }
    ofWorkbooks = workbook;
    try (RecordReader reader = environment.sample(source, file)) {
      add(file, reader);
    }
  }

  private void add(Path file, RecordReader reader) throws IOException {
    String delimiter = reader.delimiter().orElse("");
    delimiters.add(delimiter);
    List<ColumnSurvey> own = new ArrayList<>();
    for (Column column : reader.schema().columns()) {
      own.add(
          columns.computeIfAbsent(
              Names.key(reader.schema().column(column.name()).name()),
              key -> new ColumnSurvey(column, environment)));
      own.get(column.index()).seenIn(files);
    }
    files++;
    boolean told = false;
    boolean first = true;
    for (Records records; (records = reader.next()) != null; ) {
      Set<Integer> unreadable = new HashSet<>();
      for (Records.Unreadable record : records.unreadable()) {
        unreadable.add(record.row());
        hasLabelRows |=
            List.of("second-header", "repeated-header").contains(record.problem().code());
        if (record.problem().code().equals("totals-row")) {
          hasTotals = true;
        } else if (!told) {
          told = true;
          badRows.add(
              file.getFileName()
                  + ":"
                  + records.line(record.row())
                  + " "
                  + record.problem().summary());
        }
      }
      Batch rows = Batch.of(records, 0).filter(row -> !unreadable.contains(row));
      for (int column = 0; column < own.size(); column++) {
        own.get(column).add(rows.columns().get(column).bare(), delimiter, first);
      }
      first = false;
    }
  }

  List<ColumnSurvey> columns() {
    return List.copyOf(columns.values());
  }

  Set<String> delimiters() {
    return delimiters;
  }

  /** The first bad row of each file that has one. */
  List<String> badRows() {
    return badRows;
  }

  int files() {
    return files;
  }

  boolean hasTotals() {
    return hasTotals;
  }

  boolean hasLabelRows() {
    return hasLabelRows;
  }

  boolean isOfWorkbooks() {
    return ofWorkbooks;
  }

  /** The formats that the values prove and need; where columns contradict each other, none. */
  Formats formats() {
    return new Formats(
        proven(List.of(Formats.DateOrder.values()), ColumnSurvey::temporal).orElse(null),
        proven(List.of(".", ","), ColumnSurvey::numeric).orElse(null),
        List.of(),
        null);
  }

  private <T> Optional<T> proven(
      List<T> both, BiFunction<ColumnSurvey, Optional<T>, Optional<Type>> typeUnder) {
    BiPredicate<ColumnSurvey, T> reads =
        (column, choice) -> typeUnder.apply(column, Optional.of(choice)).isPresent();
    List<T> proven =
        both.stream()
            .filter(
                choice ->
                    columns.values().stream()
                        .anyMatch(
                            column ->
                                reads.test(column, choice)
                                    && !both.stream().allMatch(any -> reads.test(column, any))))
            .toList();
    return proven.stream()
        .findFirst()
        .filter(
            choice ->
                proven.size() == 1
                    && columns.values().stream()
                        .anyMatch(
                            column ->
                                reads.test(column, choice)
                                    && typeUnder.apply(column, Optional.empty()).isEmpty()));
  }
}
