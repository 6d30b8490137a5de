package io.flatbed.core.commit;

import static java.util.Objects.requireNonNullElse;

import io.flatbed.api.Environment;
import io.flatbed.api.Notifier;
import io.flatbed.api.option.Placeholders;
import io.flatbed.api.option.Template;
import io.flatbed.api.report.Report;
import io.flatbed.core.inbox.FileStamp;
import io.flatbed.core.inbox.Inbox;
import io.flatbed.core.inbox.SeenFile;
import io.flatbed.core.inbox.SeenFiles;
import io.flatbed.core.pipeline.ConfiguredStep;
import io.flatbed.core.pipeline.DeliveryValues;
import io.flatbed.core.pipeline.Pipeline;
import io.flatbed.core.pipeline.Watchdog;
import io.flatbed.core.support.FileNames;
import io.flatbed.core.support.Warnings;
import jakarta.inject.Inject;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/** Carries out the tasks of a delivery whose outcome is settled. */
final class FollowUp {
  private final Pipeline pipeline;
  private final Environment environment;
  private final Inbox inbox;
  private final SeenFiles seen;
  private final History history;
  private final CrashPoints crashPoints;
  private final Watchdog watchdog;
  private final Warnings warnings;

  @Inject
  FollowUp(
      Pipeline pipeline,
      Environment environment,
      Inbox inbox,
      SeenFiles seen,
      History history,
      CrashPoints crashPoints,
      Watchdog watchdog,
      Warnings warnings) {
    this.watchdog = watchdog;
    this.pipeline = pipeline;
    this.environment = environment;
    this.inbox = inbox;
    this.seen = seen;
    this.history = history;
    this.crashPoints = crashPoints;
    this.warnings = warnings;
  }

  /** The task in an operator's words. */
  static String describe(Task task) {
    if (task instanceof Task.ArchiveInput archive) {
      return "move the file to " + archive.target();
    } else if (task instanceof Task.Notify notify) {
      return "notify by " + notify.notifier();
    } else if (task instanceof Task.Publish) {
      return "give the output files their names";
    }
    return task instanceof Task.ReleaseSource
        ? "clear what the source kept"
        : "record the delivery";
  }

  void perform(Task task, HistoryEntry entry, JournalEntry journal) throws IOException {
    Report report = entry.report();
    if (task instanceof Task.Publish publish) {
      for (Path file :
          new Publisher(journal.disk(), crashPoints).publish(publish, journal.isInherited())) {
        neverPickUp(file, report);
      }
    } else if (task instanceof Task.ArchiveInput archive) {
      Optional<Path> moved = new Archiver(archive, journal, crashPoints).archive();
      if (!archive.copy()) {
        seen.forget(FileNames.restore(archive.file()));
      }
      if (moved.isPresent()) {
        neverPickUp(moved.get(), report);
      } else {
        warnings.warn(
            archive.file() + " was replaced or removed after it was read, and so was not moved");
      }
    } else if (task instanceof Task.RememberInput remember) {
      remember(remember.sighting(), journal.hasMovedItsInput());
    } else if (task instanceof Task.ReleaseSource release) {
      watchdog.guard(
          pipeline.source(),
          () ->
              pipeline.source().step().settled(report.delivery(), release.outcome(), environment));
    } else if (task instanceof Task.RecordHistory) {
      history.add(entry);
    } else if (task instanceof Task.Notify notify) {
      tell(notify, entry);
    }
  }

  private void remember(SeenFile sighting, boolean moved) throws IOException {
    if (sighting.outcome().isCommitted() && pipeline.overwritesRows()) {
      seen.noteLoad(sighting.delivery());
    }
    Path file = FileNames.restore(sighting.file());
    if (!moved && inbox.covers(file) && sighting.stamp().stillFits(file)) {
      seen.remember(sighting);
    }
  }

  private void neverPickUp(Path own, Report report) throws IOException {
    Optional<FileStamp> stamp = inbox.covers(own) ? FileStamp.of(own) : Optional.empty();
    if (stamp.isPresent()) {
      seen.remember(SeenFile.ofOwnOutput(own, stamp.get(), report.delivery()));
    }
  }

  private void tell(Task.Notify task, HistoryEntry entry) throws IOException {
    Report report = entry.report();
    Optional<ConfiguredStep<Notifier>> found =
        pipeline.notifications().stream()
            .map(Pipeline.Notification::notifier)
            .filter(notifier -> notifier.installed().name().equals(task.notifier()))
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
    DeliveryValues values =
        new DeliveryValues(pipeline.workspace(), report.delivery(), report.time(), entry.values());
    values.define("outcome", report.outcome().toString());
    values.define("rejects.path", requireNonNullElse(report.rejectFile(), ""));
    // A delivery that ended early lacks what its source would have defined; its news must still go.
    Placeholders lenient =
        new Placeholders() {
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
    watchdog.guard(found.get(), () -> found.get().step().send(report, lenient, environment));
  }
}
