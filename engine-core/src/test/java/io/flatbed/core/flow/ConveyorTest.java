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

class ConveyorTest {
  private static final int PARCELS = 500;

  private final AtomicInteger reads = new AtomicInteger();

  /** Each parcel is known by its number of records. */
  private Optional<Parcel> read() {
    int number = reads.incrementAndGet();
    return number > PARCELS
        ? Optional.empty()
        : Optional.of(
            new Parcel(new Records(List.of(), new long[number], List.of(), null), 0, new BitSet()));
  }

  @Test
  void parcelsComeInTheOrderReadHoweverLongTheirWorkTakes() {
    List<Integer> order = new ArrayList<>();
    try (Conveyor conveyor =
        new Conveyor(this::read, parcel -> LockSupport.parkNanos(parcel.records() % 7 * 50_000L))) {
      for (Optional<Parcel> next = conveyor.next(); next.isPresent(); next = conveyor.next()) {
        order.add(next.get().records());
      }
    }
    assertThat(order).hasSize(PARCELS).isSorted();
    assertThat(reads).hasValue(PARCELS + 1);
  }

  @Test
  void aSourceThatFailsIsNotReadAgainAndWhatCameBeforeArrivesFirst() {
    Error failure = new OutOfMemoryError("third read");
    Supplier<Optional<Parcel>> failing =
        () -> {
          Optional<Parcel> parcel = read();
          if (reads.get() == 3) {
            throw failure;
          }
          return parcel;
        };
    try (Conveyor conveyor = new Conveyor(failing, parcel -> {})) {
      assertThat(conveyor.next()).isPresent();
      assertThat(conveyor.next()).isPresent();
      assertThatThrownBy(conveyor::next).isSameAs(failure);
    }
    assertThat(reads).hasValue(3);
  }

  @Test
  void closingWaitsForTheWorkUnderWay() {
    AtomicInteger finished = new AtomicInteger();
    Consumer<Parcel> slow =
        parcel -> {
          LockSupport.parkNanos(20_000_000);
          finished.incrementAndGet();
        };
    try (Conveyor conveyor = new Conveyor(this::read, slow)) {
      assertThat(conveyor.next()).isPresent();
    }
    assertThat(finished).hasValue(reads.get());
  }
}
