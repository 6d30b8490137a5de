package io.flatbed.core.inbox;

import static org.assertj.core.api.Assertions.assertThat;

import io.flatbed.api.store.FileVersion;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;

class SettlingTest {
  private static final Instant NOW = Instant.parse("2024-01-31T17:00:00Z");

  @Test
  void anOldTimeCountsOnlyUntilTheFileIsSeenToChange() {
    Settling first = new Settling(new FileVersion(1, 0), NOW);
    Settling grown = first.seen(new FileVersion(2, 0), NOW.plusSeconds(1));

    assertThat(first.stillFor(NOW)).isGreaterThan(Duration.ofDays(1));
    assertThat(grown.seen(new FileVersion(2, 0), NOW.plusSeconds(3)).stillFor(NOW.plusSeconds(3)))
        .isEqualTo(Duration.ofSeconds(2));
  }
}
