package io.flatbed.core.history;

import io.flatbed.api.option.Placeholders;
import io.flatbed.api.problem.FailedException;
import io.flatbed.api.problem.PipelineException;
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
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A pipeline's past deliveries. Of several lines for one delivery, the last holds. */
public final class History {
  /** Only the line of a delivery that committed has a table's counts. */
  private static final String OF_A_TABLE = "\"inserted\":";

  private static final String RETRY = "\"retry\":true}";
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

  /** Like {@link #find}, for a delivery that someone has named. */
  public HistoryEntry require(String delivery) throws IOException {
    return find(delivery)
        .orElseThrow(
            () ->
                new PipelineException(
                    "this pipeline has had no delivery "
                        + delivery
                        + "; flatbed history lists them"));
  }

  /** The deliveries of a submission, oldest first. */
  public List<HistoryEntry> ofSubmission(String id) throws IOException {
    List<HistoryEntry> found = new ArrayList<>();
    log.read("\"submitted\":{" + StoredJson.field("id", id), found::add, this::passOver);
    return found;
  }

  /**
   * The newest that was recorded after a delivery, and passes a test. A clock that was set back
   * does not mislead it.
   */
  public Optional<HistoryEntry> newestRecordedAfter(String delivery, Predicate<HistoryEntry> wanted)
      throws IOException {
    Predicate<HistoryEntry> isThat = entry -> entry.report().delivery().equals(delivery);
    return last(line -> true, isThat.or(wanted)).filter(isThat.negate());
  }

  /** The newest delivery that began after another, and passes a test. */
  public Optional<HistoryEntry> newestAfter(String delivery, Predicate<HistoryEntry> wanted)
      throws IOException {
    return last(
        line -> {
          Matcher id = ID.matcher(line);
          return id.find() && id.group(1).compareTo(delivery) > 0;
        },
        wanted);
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

  /** The newest delivery, leaving out each that tried a rejected file again to no avail. */
  public Optional<Report> newest() throws IOException {
    return last(History::isNews, entry -> true).map(HistoryEntry::report);
  }

  /** The same, of those that had a file. */
  public Optional<Report> newestOfAFile() throws IOException {
    return last(History::isNews, entry -> entry.report().file() != null).map(HistoryEntry::report);
  }

  /** The newest with one of some outcomes. */
  public Optional<Report> newest(Set<Outcome> outcomes) throws IOException {
    List<String> fields = fieldsOf(outcomes);
    return last(
            line -> fields.stream().anyMatch(line::contains),
            entry -> outcomes.contains(entry.report().outcome()))
        .map(HistoryEntry::report);
  }

  /** The newest that passes a test, and whose columns are a measure of its sender's. */
  public Optional<HistoryEntry> lastWithColumns(Predicate<HistoryEntry> wanted) throws IOException {
    return last(
        line -> true,
        entry ->
            entry.report().outcome().isCommitted()
                && !entry.report().columns().isEmpty()
                && !entry.values().containsKey(Placeholders.CORRECTS)
                && wanted.test(entry));
  }

  /**
   * Drops the deliveries that began before a time. The newest of each sort stays, since status, the
   * audit and marks go by those.
   */
  public void dropBefore(Instant limit) throws IOException {
    Map<String, String> newestOfItsSort = new HashMap<>();
    Set<String> old = new HashSet<>();
    log.read(
        "",
        entry -> {
          Report report = entry.report();
          newestOfItsSort.put(
              String.join(
                  " ",
                  report.outcome().toString(),
                  Boolean.toString(entry.retry()),
                  report.database(),
                  Boolean.toString(report.tables().isEmpty()),
                  Boolean.toString(report.mark() == null)),
              report.delivery());
          if (report.time().toInstant().isBefore(limit)) {
            old.add(report.delivery());
          }
        },
        this::passOver);
    newestOfItsSort.values().forEach(old::remove);
    if (!old.isEmpty()) {
      log.keepOnly(
          line -> {
            Matcher id = ID.matcher(line);
            return !id.find() || !old.contains(id.group(1));
          },
          disk);
    }
  }

  private Optional<HistoryEntry> last(Predicate<String> likely, Predicate<HistoryEntry> wanted)
      throws IOException {
    return log.last(likely, wanted, 1, this::passOver).stream().findFirst();
  }

  private static boolean isNews(String line) {
    return !line.endsWith(RETRY)
        || fieldsOf(Set.of(Outcome.REJECTED, Outcome.FAILED)).stream().noneMatch(line::contains);
  }

  private static List<String> fieldsOf(Set<Outcome> outcomes) {
    return outcomes.stream()
        .map(outcome -> StoredJson.field("outcome", outcome.toString()))
        .toList();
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
