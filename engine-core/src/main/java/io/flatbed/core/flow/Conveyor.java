package io.flatbed.core.flow;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import io.flatbed.core.support.Threads;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Reads a few parcels ahead and works on them on all cores, yet hands them over in input order. It
 * never interrupts a thread, which can corrupt an embedded database.
 */
final class Conveyor implements AutoCloseable {
  private static final int CORES = Math.min(Runtime.getRuntime().availableProcessors(), 8);
  private static final int AHEAD = CORES + 3;

  private final ExecutorService reader =
      Executors.newSingleThreadExecutor(Threads.daemons("flatbed-reader"));
  private final ExecutorService workers =
      Executors.newFixedThreadPool(CORES, Threads.daemons("flatbed-worker"));
  private final Deque<CompletableFuture<Optional<Parcel>>> underWay = new ArrayDeque<>();
  private final Supplier<Optional<Parcel>> read;
  private final Consumer<Parcel> work;
  private CompletableFuture<Optional<Parcel>> latestRead;

  Conveyor(Supplier<Optional<Parcel>> read, Consumer<Parcel> work) {
    this.read = read;
    this.work = work;
    latestRead = CompletableFuture.supplyAsync(read, reader);
  }

  /** The next parcel, once the work on it is done; nothing at the end. */
  Optional<Parcel> next() {
    while (underWay.size() < AHEAD) {
      underWay.add(latestRead.thenApplyAsync(this::worked, workers));
      latestRead =
          latestRead.thenApplyAsync(previous -> previous.isEmpty() ? previous : read.get(), reader);
    }
    try {
      return underWay.remove().join();
    } catch (CompletionException e) {
      Throwables.throwIfUnchecked(requireNonNull(e.getCause()));
      throw e;
    }
  }

  /** Waits for what is under way, so that no step is closed while it works. */
  @Override
  public void close() {
    underWay.add(latestRead);
    underWay.forEach(parcel -> parcel.exceptionally(ignored -> Optional.empty()).join());
    reader.shutdown();
    workers.shutdown();
  }

  private Optional<Parcel> worked(Optional<Parcel> parcel) {
    parcel.ifPresent(work);
    return parcel;
  }
}
