package io.flatbed.engine;

import io.flatbed.api.data.Column;
import io.flatbed.api.report.Report;
import java.util.List;
import java.util.Map;

/**
 * The first rows of a delivery, as they leave the steps.
 *
 * @param file the file, or the pipeline's name if it reads none
 * @param matches each header, and what a step made of it
 * @param rows the good rows; a null is empty
 */
public record PreviewResult(
    String file,
    List<Map.Entry<String, String>> matches,
    List<String> notes,
    List<Column> columns,
    List<List<String>> rows,
    List<Report.Finding> problems) {}
