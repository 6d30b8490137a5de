package io.flatbed.core.delivery;

import io.flatbed.api.report.Outcome;
import io.flatbed.core.inbox.Arrival;
import io.flatbed.core.inbox.SeenFiles;
import io.flatbed.core.inbox.Sighting;
import io.flatbed.core.pipeline.Pipeline;
import io.flatbed.core.support.Warnings;
import jakarta.inject.Inject;
import java.io.IOException;
import java.util.Optional;

/** Tells which files of the inbox have been dealt with. */
final class DueFiles {
  private final Pipeline pipeline;
  private final RunOptions options;

  private final SeenFiles seen;
  private final Warnings warnings;

  enum Standing {
    NEW,
    /** Rejected before, and to be tried again. */
    REJECTED,
    DONE
  }

  @Inject
  DueFiles(Pipeline pipeline, RunOptions options, SeenFiles seen, Warnings warnings) {
    this.pipeline = pipeline;
    this.options = options;

    this.seen = seen;
    this.warnings = warnings;
  }

  Standing standing(Arrival arrival) throws IOException {
    Optional<Sighting> before = seen.find(arrival);
    if (before.isEmpty() || (options.force() && !before.get().isOwnOutput())) {
      return Standing.NEW;
    }
    if (before.get().outcome() != Outcome.REJECTED) {
      return Standing.DONE;
    }
    if (pipeline.overwritesRows() && seen.hasLoadAfter(before.get().delivery())) {
      warnings.warn(
          arrival.path()
              + " was rejected, and is passed over since a later file has loaded; name it or use"
              + " --force to load it");
      return Standing.DONE;
    }
    return Standing.REJECTED;
  }
}
