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
 * Reads a few batches ahead and works on them on all cores, yet hands them over in input order. The
 * threads take turns to read, so each works on a batch that its core's cache still has. It never
 * interrupts a thread, which can corrupt an embedded database.
 */
final class OrderedWorkers implements AutoCloseable {
  /** Even on one core, one thread can work while another waits for the source. */
  private static final int THREADS =
      Ints.constrainToRange(Runtime.getRuntime().availableProcessors(), 2, 8);

  private static final int AHEAD = THREADS + 2;

  private final ExecutorService workers =
      Executors.newFixedThreadPool(THREADS, Threads.daemons("flatbed-worker"));
  private final Deque<CompletableFuture<Optional<InFlightBatch>>> underWay = new ArrayDeque<>();
  private final Queue<CompletableFuture<Optional<InFlightBatch>>> unread =
      new ConcurrentLinkedQueue<>();
  private final Object turnToRead = new Object();
  private final Supplier<Optional<InFlightBatch>> read;
  private final Consumer<InFlightBatch> work;
  private volatile boolean ended;

  OrderedWorkers(Supplier<Optional<InFlightBatch>> read, Consumer<InFlightBatch> work) {
    this.read = read;
    this.work = work;
  }

  /** The next batch, once the work on it is done; nothing at the end. */
  Optional<InFlightBatch> next() {
    while (underWay.size() < AHEAD) {
      CompletableFuture<Optional<InFlightBatch>> place = new CompletableFuture<>();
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
    underWay.forEach(inFlight -> inFlight.exceptionally(ignored -> Optional.empty()).join());
    workers.shutdown();
  }

  /** Both steps run on this thread, as futures only so that whatever they throw is handed over. */
  private void fillFirstUnread() {
    CompletableFuture<Optional<InFlightBatch>> place;
    CompletableFuture<Optional<InFlightBatch>> inFlight;
    synchronized (turnToRead) {
      place = unread.remove();
      inFlight = CompletableFuture.supplyAsync(ended ? Optional::empty : read, Runnable::run);
      if (inFlight.isCompletedExceptionally() || inFlight.join().isEmpty()) {
        ended = true;
      }
    }
    place.completeAsync(() -> worked(inFlight.join()), Runnable::run);
  }

  private Optional<InFlightBatch> worked(Optional<InFlightBatch> inFlight) {
    inFlight.ifPresent(work);
    return inFlight;
  }
}
