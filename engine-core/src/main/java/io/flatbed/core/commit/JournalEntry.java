package io.flatbed.core.commit;

import static java.util.Objects.requireNonNullElse;

import io.flatbed.core.support.Disk;
import io.flatbed.core.support.LineLog;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What one delivery has begun, written down before it is done, so that a later run can finish it.
 */
public final class JournalEntry {
  static final String SUFFIX = ".jsonl";

  /** One line of the file, which adds what it has to the lines before it. */
  private record Event(
      @Nullable String stagedIn,
      @Nullable Plan plan,
      @Nullable Boolean committed,
      @Nullable List<Integer> done) {}

  private final String id;
  private final LineLog<Event> log;
  private final Set<Path> folders = new LinkedHashSet<>();

  /** The files staged by this process, which it need not search their folders for. */
  private final List<Path> staged = new ArrayList<>();

  private final Set<Integer> done = new HashSet<>();
  private @Nullable Plan plan;
  private boolean committed;
  private boolean inherited;
  private long stagedSoFar;

  JournalEntry(Path folder, String id) {
    this.id = id;
    this.log = new LineLog<>(folder.resolve(id + SUFFIX), Event.class);
  }

  static JournalEntry read(Path folder, String id) throws IOException {
    JournalEntry entry = new JournalEntry(folder, id);
    entry.inherited = true;
    entry.log.read("", entry::apply);
    return entry;
  }

  String id() {
    return id;
  }

  /** Starts the entry, so that a crash from here on is noticed. */
  public void begin() throws IOException {
    record(new Event(null, null, null, List.of()));
  }

  /** How the names of this delivery's hidden files start. */
  String hiddenPrefix() {
    return ".flatbed-" + id + "-";
  }

  /** Makes an empty hidden file, noting its folder before the first is made there. */
  synchronized Path stageIn(Path folder) throws IOException {
    if (!folders.contains(folder)) {
      record(new Event(folder.toString(), null, null, null));
    }
    Path file = folder.resolve(hiddenPrefix() + ++stagedSoFar + ".tmp");
    staged.add(file);
    return Files.createFile(file);
  }

  /** Writes the plan down. Without a ledger, this is the decision. It replaces any earlier plan. */
  void plan(Plan newPlan) throws IOException {
    record(new Event(null, newPlan, null, null));
  }

  /** Adopts a plan that the disk would not take. It is carried out once, and not retried. */
  void planInMemory(Plan newPlan) {
    apply(new Event(null, newPlan, null, null));
  }

  Optional<Plan> plan() {
    return Optional.ofNullable(plan);
  }

  /** Whether the ledger must still be asked if the plan holds. */
  boolean isInDoubt() {
    return plan != null && plan.ledger() != null && !committed;
  }

  /** Notes that the database has the delivery. It is written down only by {@link #keep}. */
  void committed() {
    committed = true;
  }

  boolean isDone(int task) {
    return done.contains(task);
  }

  /** Notes that a task is done. It is written down only by {@link #keep}. */
  void done(int task) {
    done.add(task);
  }

  /** Writes down how far the plan has come, for a later run. */
  void keep() throws IOException {
    record(new Event(null, null, committed, List.copyOf(done)));
  }

  /** Deletes the staged files that were not published. */
  public synchronized void sweep() throws IOException {
    if (inherited) {
      findStaged();
    }
    for (Path file : staged) {
      Files.deleteIfExists(file);
    }
    staged.clear();
  }

  private void findStaged() throws IOException {
    for (Path folder : folders) {
      if (Files.isDirectory(folder)) {
        try (DirectoryStream<Path> litter =
            Files.newDirectoryStream(folder, hiddenPrefix() + "*.tmp")) {
          litter.forEach(staged::add);
        }
      }
    }
  }

  /** Ends the entry, leaving nothing of it behind. */
  public void close() throws IOException {
    sweep();
    Files.deleteIfExists(log.file());
  }

  private void record(Event event) throws IOException {
    Disk.privateFolder(Disk.parent(log.file()));
    log.append(event);
    apply(event);
  }

  private void apply(Event event) {
    if (event.stagedIn() != null) {
      folders.add(Path.of(event.stagedIn()));
    }
    if (event.plan() != null) {
      plan = event.plan();
      committed = false;
      done.clear();
    }
    committed |= Boolean.TRUE.equals(event.committed());
    done.addAll(requireNonNullElse(event.done(), List.of()));
  }
}
