package io.flatbed.core.history;

import io.flatbed.api.problem.FailedException;
import io.flatbed.api.report.Outcome;
import io.flatbed.api.report.Report;
import io.flatbed.core.disk.Disk;
import io.flatbed.core.state.LineLog;
import io.flatbed.core.state.StateFolder;
import io.flatbed.core.state.StoredJson;
import io.flatbed.core.support.Warnings;
import jakarta.inject.Inject;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A pipeline's past deliveries. Of several lines for one delivery, the last holds. */
public final class History {
  /** Only the line of a delivery that committed has a table's counts. */
  private static final String OF_A_TABLE = "\"inserted\":";

  private static final Pattern ID = Pattern.compile("\"delivery\":\"([^\"]*)\"");

  private final LineLog<HistoryEntry> log;
  private final Disk disk;
  private final Warnings warnings;

  @Inject
  public History(StateFolder state, Disk disk, Warnings warnings) {
    this(state.history(), disk, warnings);
  }

  private History(Path file, Disk disk, Warnings warnings) {
    log = new LineLog<>(file, HistoryEntry.class);
    this.disk = disk;
    this.warnings = warnings;
  }

  /** The history in another folder of state. */
  public History ofState(Path state) {
    return new History(state.resolve(log.file().getFileName()), disk, warnings);
  }

  public void add(HistoryEntry entry) throws IOException {
    log.append(entry, disk);
  }

  /**
   * The latest deliveries whose ids sort before one, newest first. Only their lines are parsed.
   *
   * @return for each id its entry, unless all its lines are damaged
   */
  NavigableMap<String, Optional<HistoryEntry>> latest(int most, Optional<String> before)
      throws IOException {
    TreeMap<String, List<String>> linesById = new TreeMap<>();
    log.forEachLine(
        line -> {
          Matcher id = ID.matcher(line);
          if (!id.find()) {
            log.parse(line, this::passOver);
          } else if (before.isEmpty() || id.group(1).compareTo(before.get()) < 0) {
            linesById.computeIfAbsent(id.group(1), any -> new ArrayList<>()).add(line);
            if (linesById.size() > most) {
              linesById.pollFirstEntry();
            }
          }
        });
    TreeMap<String, Optional<HistoryEntry>> entries = new TreeMap<>(Comparator.reverseOrder());
    linesById.forEach(
        (id, lines) ->
            entries.put(
                id,
                lines.stream()
                    .flatMap(line -> log.parse(line, this::passOver).stream())
                    .reduce(History::later)));
    return entries;
  }

  public Optional<HistoryEntry> find(String delivery) throws IOException {
    List<HistoryEntry> lines = new ArrayList<>();
    log.read(StoredJson.field("delivery", delivery), lines::add, this::passOver);
    return lines.stream()
        .filter(entry -> entry.report().delivery().equals(delivery))
        .reduce(History::later);
  }

  /**
   * Gives each delivery that committed to tables to the action, oldest first, and perhaps twice.
   */
  public void forEachLoad(Consumer<HistoryEntry> action) throws IOException {
    log.read(OF_A_TABLE, action, this::passOver);
  }

  /** The latest deliveries that committed to tables and pass a test, newest first. */
  public List<HistoryEntry> latestLoads(Predicate<HistoryEntry> wanted, int most)
      throws IOException {
    return log.last(OF_A_TABLE, wanted, most, this::passOver);
  }

  public Optional<Report> lastMarked() throws IOException {
    return log.last("\"mark\":", entry -> entry.report().mark() != null, 1, this::passOver).stream()
        .map(HistoryEntry::report)
        .findFirst();
  }

  /** The delivery that last wrote an output. */
  public Optional<HistoryEntry> writerOf(String output) throws IOException {
    return log
        .last("", entry -> entry.report().outputs().contains(output), 1, this::passOver)
        .stream()
        .findFirst();
  }

  /** News of a doubt may be written late, and never outranks its answer. */
  private static HistoryEntry later(HistoryEntry first, HistoryEntry second) {
    return second.report().outcome() == Outcome.IN_DOUBT ? first : second;
  }

  private void passOver(FailedException damage) {
    warnings.warn(log.file() + " has a damaged line, which is passed over");
  }
}
