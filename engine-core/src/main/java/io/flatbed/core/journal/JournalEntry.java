package io.flatbed.core.journal;

import static java.util.Objects.requireNonNullElse;

import io.flatbed.api.store.Store;
import io.flatbed.core.disk.Disk;
import io.flatbed.core.disk.FileNames;
import io.flatbed.core.state.LineLog;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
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
      @Nullable Path stagedIn,
      @Nullable Plan plan,
      @Nullable Boolean committed,
      @Nullable List<Integer> done) {}

  private final String id;
  private final Disk disk;
  private final Store store;
  private final LineLog<Event> log;
  private final Set<Path> folders = new LinkedHashSet<>();
  private final List<Path> firstTargets = new ArrayList<>();

  /** The files staged by this process, which it need not search their folders for. */
  private final List<Path> staged = new ArrayList<>();

  private final Set<Integer> done = new HashSet<>();
  private volatile @Nullable Plan plan;

  /**
   * Whether writing a plan failed, so that the file may hold one that this process does not follow.
   */
  private boolean unsure;

  private boolean committed;
  private boolean inherited;
  private long stagedSoFar;

  JournalEntry(Path folder, String id, Disk disk, Store store) {
    this.id = id;
    this.disk = disk;
    this.store = store;
    this.log = new LineLog<>(folder.resolve(id + SUFFIX), Event.class);
  }

  static JournalEntry read(Path folder, String id, Disk disk, Store store) throws IOException {
    JournalEntry entry = new JournalEntry(folder, id, disk, store);
    entry.inherited = true;
    entry.log.read(
        "",
        entry::apply,
        damage -> {
          throw damage;
        });
    return entry;
  }

  /** Whether {@link #keep} has written to a file, which may be closed at any moment. */
  static boolean wasKept(Path file) throws IOException {
    try {
      return !new LineLog<>(file, Event.class)
          .last("\"committed\":", event -> event.committed() != null, 1, damage -> {})
          .isEmpty();
    } catch (NoSuchFileException | FileNotFoundException closed) {
      return false;
    }
  }

  public String id() {
    return id;
  }

  public Path file() {
    return log.file();
  }

  /** Starts the entry, so that a crash from here on is noticed. */
  public void begin() throws IOException {
    record(new Event(null, null, null, List.of()));
  }

  /** How the names of this delivery's hidden files start. */
  String token() {
    return FileNames.OWN + id + "-";
  }

  /** The same for the moving of one file. Each of several has its own. */
  public String tokenFor(Task.ArchiveInput move) {
    int place =
        plan().orElseThrow().tasks().stream()
            .filter(Task.ArchiveInput.class::isInstance)
            .toList()
            .indexOf(move);
    return place == 0 ? token() : token() + place + "-";
  }

  /** Names a hidden file for a target, noting its folder before the first is made there. */
  public synchronized Path hiddenNameFor(Path target) throws IOException {
    Path folder = store.stagingFolder(target);
    if (!folders.contains(folder)) {
      firstTargets.add(target);
      record(new Event(folder, null, null, null));
    }
    Path file = folder.resolve(token() + ++stagedSoFar + ".tmp");
    staged.add(file);
    return file;
  }

  /**
   * For each of the first few folders that have staged files, the name that its first is to have.
   */
  public synchronized List<Path> firstTargets() {
    return firstTargets.stream().limit(3).toList();
  }

  /** Writes the plan down. Without a ledger, this is the decision. It replaces any earlier plan. */
  public void plan(Plan newPlan) throws IOException {
    unsure = true;
    record(new Event(null, newPlan, null, null));
    unsure = false;
  }

  /** Adopts a plan that the disk would not take. It is carried out once, and not retried. */
  public void planInMemory(Plan newPlan) {
    apply(new Event(null, newPlan, null, null));
  }

  public Optional<Plan> plan() {
    return Optional.ofNullable(plan);
  }

  /** Whether an earlier run began it. */
  public boolean isInherited() {
    return inherited;
  }

  /** Whether the ledger must still be asked if the plan holds. */
  public boolean isInDoubt() {
    return plan != null && plan.ledger() != null && !committed;
  }

  /** Notes that the database has the delivery. It is written down only by {@link #keep}. */
  public void committed() {
    committed = true;
  }

  public boolean isDone(int task) {
    return done.contains(task);
  }

  /** Whether a file at an input's path can no longer be that input. */
  public boolean hasMoved(Path input) {
    List<Task> tasks = plan().map(Plan::tasks).orElse(List.of());
    return done.stream()
        .anyMatch(
            index ->
                tasks.get(index) instanceof Task.ArchiveInput archive
                    && !archive.copy()
                    && archive.file().equals(input));
  }

  /** Notes that a task is done. It is written down only by {@link #keep}. */
  public void done(int task) {
    done.add(task);
  }

  /** Writes down how far the plan has come, for a later run. */
  public void keep() throws IOException {
    record(new Event(null, null, committed, List.copyOf(done)));
  }

  /** Deletes the staged files that were not published. */
  public synchronized void sweep() throws IOException {
    if (unsure) {
      // A later run would follow that plan, and take the missing files for published.
      disk.delete(log.file());
      unsure = false;
    }
    for (Path folder : inherited ? folders : Set.<Path>of()) {
      store.discard(folder, token());
    }
    for (Path file : staged) {
      store.remove(file);
    }
    staged.clear();
  }

  /** Ends the entry, leaving nothing of it behind. */
  public void close() throws IOException {
    sweep();
    disk.delete(log.file());
  }

  private void record(Event event) throws IOException {
    log.append(event, disk);
    apply(event);
  }

  private void apply(Event event) {
    if (event.stagedIn() != null) {
      folders.add(event.stagedIn());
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
