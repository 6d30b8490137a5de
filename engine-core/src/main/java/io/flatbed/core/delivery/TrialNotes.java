package io.flatbed.core.delivery;

import io.flatbed.api.RecordReader;
import io.flatbed.api.data.Column;
import io.flatbed.api.data.Records;
import io.flatbed.api.problem.RejectedException;
import io.flatbed.api.report.Report;
import io.flatbed.core.context.PassRemarks;
import io.flatbed.core.history.HistoryEntry;
import io.flatbed.core.reject.IndexedRejects;
import io.flatbed.engine.Amendments;
import io.flatbed.engine.BadRecordList;
import io.flatbed.engine.Trial;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Gathers what a dry run finds for a person, while its inputs are still open. */
public final class TrialNotes {
  private static final int SAMPLES = 3;

  private final Path folder;
  private final SortedMap<Integer, Path> rejectFiles = new TreeMap<>();
  private final Map<String, List<String>> samples = new LinkedHashMap<>();
  private List<Amendments.Rename> aliases = List.of();

  public TrialNotes(Path folder) {
    this.folder = folder;
  }

  void take(Delivery delivery, HistoryEntry ended, RejectFiles writer, Pass.Factory passes)
      throws IOException {
    aliases = ended.aliases();
    writer.writeEach(
        delivery,
        true,
        input ->
            rejectFiles.computeIfAbsent(
                input.index, index -> folder.resolve("rejects-" + index + ".csv")));
    List<String> unknown = ended.report().drift().unknown();
    for (PartInput input : delivery.inputs().all()) {
      if (!samples.keySet().containsAll(unknown)) {
        try (Pass again = passes.begin(delivery, new PassRemarks())) {
          again.reading(input).reader().run(source -> sample(source, unknown));
        } catch (RejectedException alreadyReported) {
          return;
        }
      }
    }
  }

  public Trial with(Report report) throws IOException {
    SortedMap<Integer, BadRecordList> lists = new TreeMap<>();
    for (Map.Entry<Integer, Path> file : rejectFiles.entrySet()) {
      lists.put(file.getKey(), new IndexedRejects(file.getValue(), aliases));
    }
    return new Trial(report, lists, samples);
  }

  private void sample(RecordReader source, List<String> headers) throws IOException {
    Set<String> wanted = Set.copyOf(headers);
    Records records = source.next();
    for (Column column : source.schema().columns()) {
      if (wanted.contains(column.name())) {
        samples.putIfAbsent(
            column.name(),
            records == null
                ? List.of()
                : IntStream.range(0, records.size())
                    .mapToObj(records.columns().get(column.index())::text)
                    .filter(value -> !value.isBlank())
                    .distinct()
                    .limit(SAMPLES)
                    .toList());
      }
    }
  }
}
