package io.flatbed.console.access;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class ThrottleTest {
  private Instant now = Instant.EPOCH;
  private final Throttle throttle = new Throttle(2, Duration.ofSeconds(5), () -> now);

  @Test
  void theWaitDoublesUpToItsLimit() {
    assertThat(throttle.attempt("a")).isEmpty();
    for (long seconds : List.of(1, 2, 4, 5, 5)) {
      assertThat(throttle.attempt("a")).isEmpty();
      assertThat(throttle.attempt("a")).contains(Duration.ofSeconds(seconds));
      now = now.plusSeconds(seconds);
    }
    assertThat(throttle.attempt("b")).isEmpty();
  }

  @Test
  void aRightTryCostsNothingAndPaysForNoWrongOne() {
    assertThat(throttle.attempt("a")).isEmpty();
    for (int login = 0; login < 9; login++) {
      assertThat(throttle.attempt("a")).isEmpty();
      throttle.wasRight("a");
    }
    assertThat(throttle.attempt("a")).isEmpty();
    assertThat(throttle.attempt("a")).isPresent();
  }
}
