package io.flatbed.plugin.database.jdbc;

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
import java.util.stream.Stream;

/**
 * One bulk load, on a thread of its own, which takes more batches while they keep coming. The
 * database then waits for no round trip, and few batches wait for the database.
 */
final class Trip {
  /** Sends batches to the database. */
  interface Load {
    void send(Iterator<List<Cells>> batches) throws SQLException;
  }

  private static final int MOST_WAITING = 3;

  /** A longer statement could meet the server's timeout, and would report its errors late. */
  private static final Duration LONGEST = Duration.ofMillis(500);

  private final String table;
  private final long deadline = System.nanoTime() + LONGEST.toNanos();
  private final Deque<List<Cells>> waiting = new ArrayDeque<>();
  private final CompletableFuture<Optional<SQLException>> outcome = new CompletableFuture<>();
  private boolean open = true;

  private Trip(String table) {
    this.table = table;
  }

  static Trip start(String table, List<Cells> first, Load load) {
    Trip trip = new Trip(table);
    trip.offer(first);
    trip.outcome.completeAsync(() -> trip.run(load), Trip::onOwnThread);
    return trip;
  }

  boolean goesTo(String otherTable) {
    return table.equals(otherTable);
  }

  /** Adds a batch once there is room, or tells that the trip takes no more. */
  synchronized boolean offer(List<Cells> batch) {
    while (open && waiting.size() >= MOST_WAITING) {
      awaitChange();
    }
    if (open) {
      waiting.add(batch);
      notifyAll();
    }
    return open;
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
    while (open && waiting.isEmpty()) {
      awaitChange();
    }
    open &= deadline - System.nanoTime() > 0;
    notifyAll();
    return Optional.ofNullable(waiting.poll());
  }

  @SuppressWarnings("WaitNotInLoop") // The callers loop.
  private synchronized void awaitChange() {
    try {
      TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
      open &= deadline - System.nanoTime() > 0;
    } catch (InterruptedException e) {
      open = false;
      Thread.currentThread().interrupt();
    }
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
