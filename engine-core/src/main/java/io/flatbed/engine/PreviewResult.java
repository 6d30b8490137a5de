package io.flatbed.engine;

import io.flatbed.api.data.Column;
import io.flatbed.api.report.Report;
import java.util.List;
import java.util.Map;

/**
 * The first rows of a delivery, as they would reach each sink.
 *
 * @param file the file, or the pipeline's name if it reads none
 * @param matches each header, and what a step made of it
 * @param tables one for each part, and one for each of its sinks that has a {@code when} or {@code
 *     steps}
 */
public record PreviewResult(
    String file,
    List<Map.Entry<String, String>> matches,
    List<String> notes,
    List<Table> tables,
    List<Report.Finding> problems) {
  /**
   * The rows for some sinks.
   *
   * @param title which part and sinks they are for
   * @param rows the good rows; a null is empty
   */
  public record Table(String title, List<Column> columns, List<List<String>> rows) {}
}
