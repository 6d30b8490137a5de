package io.flatbed.core.journal;

import com.google.common.collect.Comparators;
import io.flatbed.api.store.Store;
import io.flatbed.core.disk.Disk;
import io.flatbed.core.state.StateFolder;
import jakarta.inject.Inject;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The deliveries of a pipeline that have begun and not ended: a file each. */
public final class Journal {
  /** Its name among a pipeline's state. */
  public static final String FOLDER = "journal";

  private final Path folder;
  private final Disk disk;
  private final Store store;

  @Inject
  Journal(StateFolder state, Disk disk, Store store) {
    this.store = store;
    this.disk = disk;
    folder = state.resolve(FOLDER);
  }

  /** An entry that is written when it first has something to say. */
  public JournalEntry entry(String id) {
    return new JournalEntry(folder, id, disk, store);
  }

  public JournalEntry read(String id) throws IOException {
    return JournalEntry.read(folder, id, disk, store);
  }

  /** What a pipeline's journal holds. */
  public enum Left {
    NOTHING,
    /** Tasks that a run has left to a later one. */
    PENDING,
    /** A delivery that is under way, or whose process died. */
    UNFINISHED
  }

  /** Looks without the pipeline's lock. */
  public static Left left(StateFolder state) throws IOException {
    Left left = Left.NOTHING;
    for (String id : ids(state.resolve(FOLDER))) {
      left =
          Comparators.max(
              left,
              JournalEntry.wasKept(state.resolve(FOLDER).resolve(id + JournalEntry.SUFFIX))
                  ? Left.PENDING
                  : Left.UNFINISHED);
    }
    return left;
  }

  /** What is still to be done for a delivery, in words. It looks without the pipeline's lock. */
  public static List<String> pending(StateFolder state, String delivery, Disk disk, Store store)
      throws IOException {
    Journal journal = new Journal(state, disk, store);
    try {
      JournalEntry entry = journal.read(delivery);
      List<Task> tasks =
          JournalEntry.wasKept(entry.file())
              ? entry.plan().map(Plan::tasks).orElse(List.of())
              : List.of();
      return IntStream.range(0, tasks.size())
          .filter(task -> !entry.isDone(task))
          .mapToObj(task -> tasks.get(task).describe())
          .distinct()
          .toList();
    } catch (NoSuchFileException | FileNotFoundException closed) {
      return List.of();
    }
  }

  /** The entries that have not been closed, oldest first. */
  public List<String> ids() throws IOException {
    return ids(folder);
  }

  private static List<String> ids(Path folder) throws IOException {
    try (Stream<Path> files = Files.isDirectory(folder) ? Files.list(folder) : Stream.empty()) {
      return files
          .map(file -> file.getFileName().toString())
          .filter(name -> name.endsWith(JournalEntry.SUFFIX))
          .map(name -> name.replace(JournalEntry.SUFFIX, ""))
          .sorted()
          .toList();
    }
  }
}
