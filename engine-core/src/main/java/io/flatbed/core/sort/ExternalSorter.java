package io.flatbed.core.sort;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import io.flatbed.api.Scope;
import io.flatbed.api.Sorter;
import io.flatbed.core.support.SharedScope;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Sorts in memory up to its share of the budget, and merges runs from disk beyond it. */
public final class ExternalSorter implements Sorter, Closeable {
  private static final int MOST_OPEN_RUNS = 128;

  private final SortBudget budget;
  private final Scope.Factory<Path> scratchFiles;
  private final HeldEntries held = new HeldEntries();
  private final SharedScope streams = new SharedScope();
  private List<SortedRun> runs = new ArrayList<>();

  private boolean joined;

  public ExternalSorter(SortBudget budget, Scope.Factory<Path> scratchFiles) {
    this.budget = budget;
    this.scratchFiles = scratchFiles;
  }

  @Override
  public synchronized void add(byte[] key, byte[] value) throws IOException {
    if (!joined) {
      budget.join();
      joined = true;
    }
    held.add(key, value);
    if (held.exceeds(budget.share())) {
      spill();
    }
  }

  @Override
  public synchronized Cursor sorted() throws IOException {
    streams.close();
    if (runs.isEmpty()) {
      return cursor(held.sorted());
    }
    spill();
    release();
    while (runs.size() > MOST_OPEN_RUNS) {
      mergeNeighbours();
    }
    return cursor(SortedRun.merge(runs, streams));
  }

  @Override
  public synchronized void close() throws IOException {
    streams.close();
    release();
    delete(runs);
  }

  /** Gives its memory to the other sorters, such as one that takes what this one gives. */
  private void release() {
    held.clear(0);
    if (joined) {
      budget.leave();
      joined = false;
    }
  }

  private void spill() throws IOException {
    if (!held.isEmpty()) {
      runs.add(SortedRun.write(scratchFiles.make(), held.sorted()));
      held.clear(budget.share());
    }
  }

  private void mergeNeighbours() throws IOException {
    List<SortedRun> merged = new ArrayList<>();
    for (List<SortedRun> group : Lists.partition(runs, MOST_OPEN_RUNS)) {
      try (SharedScope inputs = new SharedScope()) {
        merged.add(SortedRun.write(scratchFiles.make(), SortedRun.merge(group, inputs)));
      }
      delete(group);
    }
    runs = merged;
  }

  private static void delete(List<SortedRun> done) throws IOException {
    for (SortedRun run : done) {
      Files.deleteIfExists(run.file());
    }
  }

  private static Cursor cursor(SortedRun.Entries entries) {
    return new Cursor() {
      private @Nullable SortEntry current;

      @Override
      public boolean next() throws IOException {
        current = entries.next();
        return current != null;
      }

      @Override
      public byte[] key() {
        return requireNonNull(current).key;
      }

      @Override
      public byte[] value() {
        return requireNonNull(current).value;
      }
    };
  }
}
