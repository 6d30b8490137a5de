package io.flatbed.core.flow;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import com.google.common.primitives.Ints;
import io.flatbed.core.support.Threads;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Reads a few parcels ahead and works on them on all cores, yet hands them over in input order. The
 * threads take turns to read, so each works on a parcel that its core's cache still has. It never
 * interrupts a thread, which can corrupt an embedded database.
 */
final class Conveyor implements AutoCloseable {
  /** Even on one core, one thread can work while another waits for the source. */
  private static final int THREADS =
      Ints.constrainToRange(Runtime.getRuntime().availableProcessors(), 2, 8);

  private static final int AHEAD = THREADS + 2;

  private final ExecutorService workers =
      Executors.newFixedThreadPool(THREADS, Threads.daemons("flatbed-worker"));
  private final Deque<CompletableFuture<Optional<Parcel>>> underWay = new ArrayDeque<>();
  private final Queue<CompletableFuture<Optional<Parcel>>> unread = new ConcurrentLinkedQueue<>();
  private final Object turnToRead = new Object();
  private final Supplier<Optional<Parcel>> read;
  private final Consumer<Parcel> work;
  private volatile boolean ended;

  Conveyor(Supplier<Optional<Parcel>> read, Consumer<Parcel> work) {
    this.read = read;
    this.work = work;
  }

  /** The next parcel, once the work on it is done; nothing at the end. */
  Optional<Parcel> next() {
    while (underWay.size() < AHEAD) {
      CompletableFuture<Optional<Parcel>> place = new CompletableFuture<>();
      underWay.add(place);
      unread.add(place);
      workers.execute(this::fillFirstUnread);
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
    ended = true;
    underWay.forEach(parcel -> parcel.exceptionally(ignored -> Optional.empty()).join());
    workers.shutdown();
  }

  /** Both steps run on this thread, as futures only so that whatever they throw is handed over. */
  private void fillFirstUnread() {
    CompletableFuture<Optional<Parcel>> place;
    CompletableFuture<Optional<Parcel>> parcel;
    synchronized (turnToRead) {
      place = unread.remove();
      parcel = CompletableFuture.supplyAsync(ended ? Optional::empty : read, Runnable::run);
      if (parcel.isCompletedExceptionally() || parcel.join().isEmpty()) {
        ended = true;
      }
    }
    place.completeAsync(() -> worked(parcel.join()), Runnable::run);
  }

  private Optional<Parcel> worked(Optional<Parcel> parcel) {
    parcel.ifPresent(work);
    return parcel;
  }
}
