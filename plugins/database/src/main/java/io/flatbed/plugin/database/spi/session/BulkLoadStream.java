package io.flatbed.plugin.database.spi.session;

import io.flatbed.api.data.Cells;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/**
 * One bulk load, on a thread of its own, which takes more batches while they keep coming. The
 * database then waits for no round trip, and few batches wait for the database.
 */
final class BulkLoadStream {
  /** Sends batches to the database. */
  interface Load {
    void send(Iterator<List<Cells>> batches) throws SQLException;
  }

  private static final int MOST_WAITING = 3;

  private final long deadline;
  private final Deque<List<Cells>> waiting = new ArrayDeque<>();
  private final CompletableFuture<Optional<SQLException>> outcome = new CompletableFuture<>();
  private boolean open = true;

  private BulkLoadStream(Duration longest) {
    deadline = System.nanoTime() + longest.toNanos();
  }

  /** Starts a load that takes batches for so long. */
  static BulkLoadStream start(List<Cells> first, Load load, Duration longest) {
    BulkLoadStream stream = new BulkLoadStream(longest);
    stream.waiting.add(first);
    stream.outcome.completeAsync(() -> stream.run(load), BulkLoadStream::onOwnThread);
    return stream;
  }

  /** Adds a batch once there is room, or tells that the stream takes no more. */
  synchronized boolean offer(List<Cells> batch) {
    boolean taken = isOpenOnce(() -> waiting.size() < MOST_WAITING);
    if (taken) {
      waiting.add(batch);
      notifyAll();
    }
    return taken;
  }

  /**
   * Waits until the database has every batch that was added.
   *
   * @throws CompletionException if the load broke off, leaving the connection in no known state
   */
  void finish() throws SQLException {
    close();
    Optional<SQLException> error = outcome.join();
    if (error.isPresent()) {
      throw error.get();
    }
  }

  private Optional<SQLException> run(Load load) {
    try {
      load.send(
          Stream.generate(this::take)
              .takeWhile(Optional::isPresent)
              .map(Optional::orElseThrow)
              .iterator());
      return Optional.empty();
    } catch (SQLException e) {
      return Optional.of(e);
    } finally {
      close();
    }
  }

  private synchronized Optional<List<Cells>> take() {
    if (isOpenOnce(() -> !waiting.isEmpty())) {
      notifyAll();
    }
    return Optional.ofNullable(waiting.poll());
  }

  /** Waits until something holds or the stream closes, as it does at its deadline. */
  private synchronized boolean isOpenOnce(BooleanSupplier condition) {
    try {
      for (long left; open && (left = deadline - System.nanoTime()) > 0; ) {
        if (condition.getAsBoolean()) {
          return true;
        }
        TimeUnit.NANOSECONDS.timedWait(this, left);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    close();
    return false;
  }

  private synchronized void close() {
    open = false;
    notifyAll();
  }

  private static void onOwnThread(Runnable work) {
    Thread thread = new Thread(work, "flatbed-load");
    thread.setDaemon(true);
    thread.start();
  }
}
