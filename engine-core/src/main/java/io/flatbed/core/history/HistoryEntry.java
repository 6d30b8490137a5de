package io.flatbed.core.history;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.google.common.collect.Maps;
import io.flatbed.api.option.Placeholders;
import io.flatbed.api.problem.Problem;
import io.flatbed.api.report.Outcome;
import io.flatbed.api.report.Report;
import io.flatbed.api.store.FileVersion;
import io.flatbed.core.config.FilesOptions;
import io.flatbed.core.content.Fingerprint;
import io.flatbed.core.disk.FileNames;
import io.flatbed.engine.Amendments;
import io.flatbed.engine.Submitted;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * All that is kept of a delivery.
 *
 * @param values the placeholders that came from the delivery itself
 * @param content its fingerprint, if the pipeline writes a table
 * @param delimiter its delimiter, if it had one
 * @param archive where its file was to go
 * @param inputs of several inputs, those that may be corrected, by number
 * @param stamp the version of its file, if it had just one
 * @param aliases if it had problems, the headers that stood for columns of other names
 * @param submitted who handed it in, if anyone did
 * @param retry whether its files had been rejected before, just as they were
 */
public record HistoryEntry(
    Report report,
    Map<String, String> values,
    @Nullable Fingerprint content,
    @Nullable String delimiter,
    @Nullable String archive,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) Map<String, Input> inputs,
    @Nullable FileVersion stamp,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Amendments.Rename> aliases,
    @Nullable Submitted submitted,
    @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean retry) {
  /**
   * How an input was read, which its corrections take over.
   *
   * @param part its part's key, or empty if the delivery had one input
   */
  public record Input(String part, Map<String, String> values, @Nullable String delimiter) {
    public boolean isReadLike(Input other) {
      return part.equals(other.part) && values.equals(other.values);
    }
  }

  public HistoryEntry {
    // Read from a damaged line, an entry may lack its parts.
    requireNonNull(report.delivery());
    requireNonNull(report.outcome());
    inputs = requireNonNullElse(inputs, Map.of());
    aliases = requireNonNullElse(aliases, List.of());
  }

  /** The input of a number or, for an empty one, the delivery's only input. */
  public Optional<Input> input(String number) {
    return number.isEmpty() && report.inputs().isEmpty()
        ? Optional.of(asOneInput())
        : Optional.ofNullable(inputs.get(number));
  }

  /**
   * What corrections take over, where the delivery had one input. They go by a name of their own.
   */
  public Input asOneInput() {
    return new Input(
        "",
        Maps.filterKeys(
            values,
            name ->
                !FilesOptions.PARTS_OF_A_NAME.contains(name)
                    && !name.equals(Placeholders.CORRECTS)
                    && !(name.equals(Placeholders.INPUT)
                        && Objects.equals(values.get(name), values.get("file.name")))),
        delimiter);
  }

  /** The same delivery, ended by a fault of the surroundings before it changed anything. */
  public HistoryEntry undone(Outcome outcome, Problem problem) {
    Report.Counts counts = new Report.Counts(report.counts().read(), 0, 0, 0);
    return new HistoryEntry(
        new Report(
            report.delivery(),
            report.pipeline(),
            report.time(),
            report.file(),
            outcome,
            counts,
            report.columns(),
            report.drift(),
            List.of(new Report.Finding(0, problem)),
            List.of(),
            List.of(),
            List.of(),
            null,
            report.database(),
            List.of(),
            null,
            report.kind()),
        values,
        content,
        delimiter,
        null,
        Map.of(),
        stamp,
        List.of(),
        submitted,
        retry);
  }

  public HistoryEntry archivedAt(Path target) {
    return new HistoryEntry(
        report,
        values,
        content,
        delimiter,
        target.toString(),
        inputs,
        stamp,
        aliases,
        submitted,
        retry);
  }

  /** The version of its file, if it was rejected and had just one. */
  public Optional<FileVersion> rejectedVersion() {
    return Optional.ofNullable(stamp).filter(any -> report.outcome() == Outcome.REJECTED);
  }

  /** The delivery that it corrects or mends. */
  public Optional<String> follows() {
    return Optional.ofNullable(submitted)
        .map(Submitted::mends)
        .or(() -> Optional.ofNullable(values.get(Placeholders.CORRECTS)));
  }

  /** Its file's own name, or an empty one. */
  public String fileName() {
    return report.file() == null ? "" : FileNames.restore(report.file()).getFileName().toString();
  }
}
