package io.flatbed.core.run;

import io.flatbed.api.report.Outcome;
import io.flatbed.core.config.Cron;
import io.flatbed.core.config.Pipeline;
import io.flatbed.core.history.History;
import java.io.IOException;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Optional;
import java.util.Set;

/**
 * A feed that had nothing by the time that it was due.
 *
 * @param since the time before that one
 */
public record Lateness(ZonedDateTime due, ZonedDateTime since) {
  static final Set<Outcome> ARRIVALS = Set.of(Outcome.LOADED, Outcome.PARTIAL, Outcome.DUPLICATE);

  public static Optional<Lateness> of(Pipeline pipeline, History history, Clock clock)
      throws IOException {
    Cron times = pipeline.timing().due();
    if (times == null) {
      return Optional.empty();
    }
    ZoneId zone = pipeline.timing().zone(clock);
    Instant due = times.before(clock.instant().plusNanos(1), zone);
    Instant since = times.before(due, zone);
    return history
            .newest(ARRIVALS)
            .filter(last -> !last.time().toInstant().isBefore(since))
            .isPresent()
        ? Optional.empty()
        : Optional.of(new Lateness(due.atZone(zone), since.atZone(zone)));
  }

  @Override
  public String toString() {
    DateTimeFormatter minute = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm");
    return "it was due at %s (%s), and nothing has loaded since %s"
        .formatted(minute.format(due), due.getZone(), minute.format(since));
  }
}
