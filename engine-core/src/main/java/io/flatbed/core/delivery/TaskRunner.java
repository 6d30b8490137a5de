package io.flatbed.core.delivery;

import io.flatbed.api.Environment;
import io.flatbed.api.Notifier;
import io.flatbed.api.option.Placeholders;
import io.flatbed.api.problem.FailedException;
import io.flatbed.api.problem.RejectedException;
import io.flatbed.api.report.Outcome;
import io.flatbed.core.commit.Notices;
import io.flatbed.core.config.Event;
import io.flatbed.core.context.PassRemarks;
import io.flatbed.core.history.HistoryEntry;
import io.flatbed.core.step.ConfiguredStep;
import io.flatbed.core.support.Failures;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Map;

/** Runs the steps of a task in turn, up to the first that fails. */
final class TaskRunner {
  private final Environment environment;
  private final Reports reports;
  private final Notices notices;

  @Inject
  TaskRunner(Environment environment, Reports reports, Notices notices) {
    this.environment = environment;
    this.reports = reports;
    this.notices = notices;
  }

  HistoryEntry run(Delivery delivery, List<ConfiguredStep<Notifier>> steps) {
    PassRemarks remarks = new PassRemarks();
    if (delivery.options().dryRun()) {
      remarks.note("a dry run runs no task");
    }
    HistoryEntry done =
        reports.of(delivery, Outcome.LOADED, remarks, List.of(), List.of(), Map.of());
    Placeholders values = notices.placeholders(done, Event.LOADED, "");
    for (ConfiguredStep<Notifier> step :
        delivery.options().dryRun() ? List.<ConfiguredStep<Notifier>>of() : steps) {
      delivery.permit().require();
      try {
        step.run(() -> step.step().send(done.report(), values, environment));
      } catch (RejectedException e) {
        throw new FailedException(step.place() + ": " + Failures.describe(e), e);
      }
    }
    return done;
  }
}
