package io.flatbed.engine;

import io.flatbed.api.report.Report;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;

/**
 * What a dry run of a {@link Submission} found.
 *
 * @param badRecords for each input that has any, by its place among the delivery's
 * @param samples the first few values under each header that is no declared column
 */
public record Trial(
    Report report,
    SortedMap<Integer, BadRecordList> badRecords,
    Map<String, List<String>> samples) {}
