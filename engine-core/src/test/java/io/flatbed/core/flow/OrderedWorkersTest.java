package io.flatbed.core.flow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.flatbed.api.data.Records;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class OrderedWorkersTest {
  private static final int BATCHES = 500;

  private final AtomicInteger reads = new AtomicInteger();

  /** Each batch is known by its number of records. */
  private Optional<InFlightBatch> read() {
    int number = reads.incrementAndGet();
    return number > BATCHES
        ? Optional.empty()
        : Optional.of(
            new InFlightBatch(
                new Records(List.of(), new long[number], List.of(), null), 0, new BitSet()));
  }

  @Test
  void batchesComeInTheOrderReadHoweverLongTheirWorkTakes() {
    List<Integer> order = new ArrayList<>();
    try (OrderedWorkers workers =
        new OrderedWorkers(
            this::read, inFlight -> LockSupport.parkNanos(inFlight.records() % 7 * 50_000L))) {
      for (Optional<InFlightBatch> next = workers.next(); next.isPresent(); next = workers.next()) {
        order.add(next.get().records());
      }
    }
    assertThat(order).hasSize(BATCHES).isSorted();
    assertThat(reads).hasValue(BATCHES + 1);
  }

  @Test
  void aSourceThatFailsIsNotReadAgainAndWhatCameBeforeArrivesFirst() {
    Error failure = new OutOfMemoryError("third read");
    Supplier<Optional<InFlightBatch>> failing =
        () -> {
          Optional<InFlightBatch> inFlight = read();
          if (reads.get() == 3) {
            throw failure;
          }
          return inFlight;
        };
    try (OrderedWorkers workers = new OrderedWorkers(failing, inFlight -> {})) {
      assertThat(workers.next()).isPresent();
      assertThat(workers.next()).isPresent();
      assertThatThrownBy(workers::next).isSameAs(failure);
    }
    assertThat(reads).hasValue(3);
  }

  @Test
  void closingWaitsForTheWorkUnderWay() {
    AtomicInteger finished = new AtomicInteger();
    Consumer<InFlightBatch> slow =
        inFlight -> {
          LockSupport.parkNanos(20_000_000);
          finished.incrementAndGet();
        };
    try (OrderedWorkers workers = new OrderedWorkers(this::read, slow)) {
      assertThat(workers.next()).isPresent();
    }
    assertThat(finished).hasValue(reads.get());
  }
}
