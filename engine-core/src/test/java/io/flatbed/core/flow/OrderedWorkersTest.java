package io.flatbed.core.flow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.flatbed.core.support.Threads;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class OrderedWorkersTest {
  private static final int ITEMS = 500;

  private final AtomicInteger reads = new AtomicInteger();
  private final Threads threads = new Threads();

  @AfterEach
  void endThreads() {
    threads.close();
  }

  private Optional<Integer> read() {
    return Optional.of(reads.incrementAndGet()).filter(number -> number <= ITEMS);
  }

  private List<Integer> all(Executor executor, Consumer<Integer> work) {
    try (OrderedWorkers<Integer> workers = new OrderedWorkers<>(executor, this::read, work)) {
      return Stream.generate(workers::next)
          .takeWhile(Optional::isPresent)
          .map(Optional::get)
          .toList();
    }
  }

  @Test
  void itemsComeInTheOrderReadHoweverLongTheirWorkTakes() {
    assertThat(all(threads, number -> LockSupport.parkNanos(number % 7 * 50_000L)))
        .hasSize(ITEMS)
        .isSorted();
    assertThat(reads).hasValue(ITEMS + 1);
  }

  @Test
  void whereNoThreadCanBeHadTheCallerDoesTheWork() {
    threads.close();
    Set<Thread> working = ConcurrentHashMap.newKeySet();

    assertThat(all(threads, number -> working.add(Thread.currentThread()))).hasSize(ITEMS);
    assertThat(working).containsExactly(Thread.currentThread());
  }

  @Test
  void aSourceThatFailsIsNotReadAgainAndWhatCameBeforeArrivesFirst() {
    Error failure = new OutOfMemoryError("third read");
    Supplier<Optional<Integer>> failing =
        () -> {
          Optional<Integer> item = read();
          if (reads.get() == 3) {
            throw failure;
          }
          return item;
        };
    try (OrderedWorkers<Integer> workers = new OrderedWorkers<>(threads, failing, number -> {})) {
      assertThat(workers.next()).contains(1);
      assertThat(workers.next()).contains(2);
      assertThatThrownBy(workers::next).isSameAs(failure);
    }
    assertThat(reads).hasValue(3);
  }

  @Test
  void closingWaitsForTheWorkUnderWay() {
    AtomicInteger finished = new AtomicInteger();
    Consumer<Integer> slow =
        number -> {
          LockSupport.parkNanos(20_000_000);
          finished.incrementAndGet();
        };
    try (OrderedWorkers<Integer> workers = new OrderedWorkers<>(threads, this::read, slow)) {
      assertThat(workers.next()).isPresent();
    }
    assertThat(finished).hasValue(reads.get());
  }
}
