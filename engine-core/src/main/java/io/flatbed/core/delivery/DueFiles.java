package io.flatbed.core.delivery;

import io.flatbed.api.report.Outcome;
import io.flatbed.core.inbox.Arrival;
import io.flatbed.core.inbox.Inbox;
import io.flatbed.core.inbox.SeenFiles;
import io.flatbed.core.inbox.Sighting;
import io.flatbed.core.pipeline.Pipeline;
import io.flatbed.core.support.Warnings;
import jakarta.inject.Inject;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Picks from the inbox the files that have not been dealt with. */
final class DueFiles {
  private final Pipeline pipeline;
  private final RunOptions options;
  private final Inbox inbox;
  private final SeenFiles seen;
  private final Warnings warnings;

  /** The files to deliver, and how many of them were never tried before. */
  record Listing(List<Arrival> files, int fresh) {}

  @Inject
  DueFiles(Pipeline pipeline, RunOptions options, Inbox inbox, SeenFiles seen, Warnings warnings) {
    this.pipeline = pipeline;
    this.options = options;
    this.inbox = inbox;
    this.seen = seen;
    this.warnings = warnings;
  }

  Listing list() throws IOException {
    List<Arrival> files = new ArrayList<>();
    int fresh = 0;
    for (Arrival arrival : inbox.list()) {
      Optional<Sighting> before = seen.find(arrival);
      if (before.isEmpty() || (options.force() && !before.get().isOwnOutput())) {
        files.add(arrival);
        fresh++;
      } else if (before.get().outcome() == Outcome.REJECTED) {
        if (pipeline.overwritesRows() && seen.hasLoadAfter(before.get().delivery())) {
          warnings.warn(
              arrival.path()
                  + " was rejected, and is passed over since a later file has loaded; name it or"
                  + " use --force to load it");
        } else {
          files.add(arrival);
        }
      }
    }
    return new Listing(files, fresh);
  }
}
