package io.flatbed.core.config;

import static java.util.Objects.requireNonNullElse;

import io.flatbed.api.Option;
import java.time.Clock;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The keys of a pipeline that say when it runs. */
public record Timing(
    @Option("The pipelines of its project that it runs after, and is held by.") List<String> needs,
    @Option("Whether a project's run, like watch, runs it only once after a need has loaded.")
        boolean onlyAfterNeeds,
    @Option("When watch runs it, as in a crontab.") @Nullable Cron schedule,
    @Option("By when something must have loaded since the time before, as in a crontab.")
        @Nullable Cron due,
    @Option("The time zone of schedule, due and ${time:...}. By default it is the machine's.")
        @Nullable ZoneId zone) {
  static final List<String> KEYS = List.of("needs", "only-after-needs", "schedule", "due", "zone");

  public Timing {
    if (onlyAfterNeeds && needs.isEmpty()) {
      throw new IllegalArgumentException("only-after-needs goes with needs");
    }
  }

  public ZoneId zone(Clock clock) {
    return requireNonNullElse(zone, clock.getZone());
  }
}
