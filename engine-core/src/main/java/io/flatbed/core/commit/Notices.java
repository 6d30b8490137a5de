package io.flatbed.core.commit;

import static java.util.Objects.requireNonNullElse;

import io.flatbed.api.Environment;
import io.flatbed.api.Notifier;
import io.flatbed.api.option.Placeholders;
import io.flatbed.api.option.Template;
import io.flatbed.api.report.Outcome;
import io.flatbed.api.report.Report;
import io.flatbed.core.config.DeliveryValues;
import io.flatbed.core.config.Event;
import io.flatbed.core.config.Pipeline;
import io.flatbed.core.history.History;
import io.flatbed.core.history.HistoryEntry;
import io.flatbed.core.journal.Task;
import io.flatbed.core.step.ConfiguredStep;
import io.flatbed.core.step.Watchdog;
import io.flatbed.core.support.Warnings;
import io.flatbed.engine.ColumnChange;
import jakarta.inject.Inject;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Chooses the notifiers for a result, and calls them. */
public final class Notices {
  private final Pipeline pipeline;
  private final Environment environment;
  private final History history;
  private final Watchdog watchdog;
  private final Warnings warnings;

  @Inject
  Notices(
      Pipeline pipeline,
      Environment environment,
      History history,
      Watchdog watchdog,
      Warnings warnings) {
    this.pipeline = pipeline;
    this.environment = environment;
    this.history = history;
    this.watchdog = watchdog;
    this.warnings = warnings;
  }

  /** One for each notifier that is to hear of it. */
  List<Task> tasks(HistoryEntry entry) {
    List<Pipeline.Notification> all = pipeline.forSenderOf(entry.values()).notifications();
    String drift =
        all.stream().anyMatch(one -> one.when().contains(Event.DRIFT)) ? drift(entry) : "";
    List<Task> tasks = new ArrayList<>();
    Map<String, Integer> namesakes = new HashMap<>();
    for (Pipeline.Notification notification : all) {
      String name = notification.notifier().installed().name();
      int position = namesakes.merge(name, 1, Integer::sum) - 1;
      boolean ofDrift = !drift.isEmpty() && notification.when().contains(Event.DRIFT);
      if (ofDrift || notification.when().contains(Event.of(entry.report()))) {
        tasks.add(new Task.Notify(name, position, ofDrift ? drift : null));
      }
    }
    return tasks;
  }

  void send(Task.Notify task, HistoryEntry entry) throws IOException {
    Report report = entry.report();
    Optional<Pipeline.Notification> found =
        pipeline.forSenderOf(entry.values()).notifications().stream()
            .filter(
                notification -> notification.notifier().installed().name().equals(task.notifier()))
            .skip(task.position())
            .findFirst();
    if (found.isEmpty()) {
      warnings.warn(
          "delivery "
              + report.delivery()
              + " was still to notify by "
              + task.notifier()
              + ", which the pipeline no longer has");
      return;
    }
    boolean onlyOfDrift = task.drift() != null && !found.get().when().contains(Event.of(report));
    Placeholders values =
        placeholders(
            entry,
            onlyOfDrift ? Event.DRIFT : Event.of(report),
            requireNonNullElse(task.drift(), ""));
    ConfiguredStep<Notifier> notifier = found.get().notifier();
    watchdog.guard(notifier, () -> notifier.step().send(report, values, environment));
  }

  /**
   * A delivery that ended early lacks what its source would have defined; its news must still go.
   */
  public Placeholders placeholders(HistoryEntry entry, Event event, String drift) {
    Report report = entry.report();
    DeliveryValues values =
        new DeliveryValues(pipeline.workspace(), report.delivery(), report.time(), entry.values());
    values.define("pipeline", report.pipeline());
    values.define("outcome", report.event());
    values.define("event", event.toString());
    values.define("drift", drift);
    values.define("read", Long.toString(report.counts().read()));
    values.define("loaded", Long.toString(report.counts().loaded()));
    values.define("rejected", Long.toString(report.counts().rejected()));
    values.define("rejects.path", requireNonNullElse(report.rejectFile(), ""));
    return new Placeholders() {
      @Override
      public String value(String name) {
        return name.contains(":") || name.equals("delivery")
            ? values.value(name)
            : values.data().getOrDefault(name, "");
      }

      @Override
      public Path path(Template template, Map<String, String> own) {
        return values.path(template, own);
      }
    };
  }

  /**
   * How the columns differ from the sender's last or, for its first, from those declared. So a
   * change is told once.
   */
  private String drift(HistoryEntry entry) {
    Report report = entry.report();
    if (report.columns().isEmpty()
        || report.outcome() == Outcome.DUPLICATE
        || entry.values().containsKey(Placeholders.CORRECTS)) {
      return "";
    }
    Optional<HistoryEntry> before;
    try {
      before =
          history.lastWithColumns(
              earlier ->
                  pipeline
                      .senders()
                      .map(
                          senders ->
                              senders.keyIn(earlier.values()).equals(senders.keyIn(entry.values())))
                      .orElse(true));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    ColumnChange change =
        before
            .map(earlier -> ColumnChange.between(earlier.report().columns(), report.columns()))
            .orElse(new ColumnChange(report.drift().unknown(), report.drift().missing(), false));
    return change.added().isEmpty() && change.removed().isEmpty() ? "" : change.describe();
  }
}
