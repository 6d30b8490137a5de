package io.flatbed.core.flow;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import com.google.common.primitives.Ints;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Reads a few items ahead and works on them on all cores, yet hands them over in input order. The
 * threads take turns to read, so each works on an item that its core's cache still has.
 */
final class OrderedWorkers<T> implements AutoCloseable {
  /** Even on one core, one thread can work while another waits for the source. */
  private static final int WORKERS =
      Ints.constrainToRange(Runtime.getRuntime().availableProcessors(), 2, 8);

  private static final int AHEAD = WORKERS + 2;

  private final Deque<CompletableFuture<Optional<T>>> underWay = new ArrayDeque<>();
  private final Queue<CompletableFuture<Optional<T>>> unread = new ConcurrentLinkedQueue<>();
  private final Semaphore idle = new Semaphore(WORKERS);
  private final Object turnToRead = new Object();
  private final Executor threads;
  private final Supplier<Optional<T>> read;
  private final Consumer<T> work;
  private volatile boolean ended;

  OrderedWorkers(Executor threads, Supplier<Optional<T>> read, Consumer<T> work) {
    this.threads = threads;
    this.read = read;
    this.work = work;
  }

  /** The next item, once the work on it is done; nothing at the end. */
  Optional<T> next() {
    while (underWay.size() < AHEAD) {
      CompletableFuture<Optional<T>> place = new CompletableFuture<>();
      underWay.add(place);
      unread.add(place);
      if (idle.tryAcquire()) {
        startWorker();
      }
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
    underWay.forEach(item -> item.exceptionally(ignored -> Optional.empty()).join());
  }

  private void startWorker() {
    try {
      threads.execute(this::fillAllUnread);
    } catch (RejectedExecutionException | OutOfMemoryError noThread) {
      fillAllUnread();
    }
  }

  private void fillAllUnread() {
    do {
      while (fillFirstUnread()) {}
      idle.release();
      // A place may have come after the last look, and found no worker idle.
    } while (!unread.isEmpty() && idle.tryAcquire());
  }

  /** Both steps run on this thread, as futures only so that whatever they throw is handed over. */
  private boolean fillFirstUnread() {
    CompletableFuture<Optional<T>> place;
    CompletableFuture<Optional<T>> item;
    synchronized (turnToRead) {
      place = unread.poll();
      if (place == null) {
        return false;
      }
      item = CompletableFuture.supplyAsync(ended ? Optional::empty : read, Runnable::run);
      if (item.isCompletedExceptionally() || item.join().isEmpty()) {
        ended = true;
      }
    }
    place.completeAsync(() -> worked(item.join()), Runnable::run);
    return true;
  }

  private Optional<T> worked(Optional<T> item) {
    item.ifPresent(work);
    return item;
  }
}
