package io.flatbed.core.run;

import io.flatbed.api.report.Outcome;
import io.flatbed.api.store.Store;
import io.flatbed.core.config.Pipeline;
import io.flatbed.core.inbox.FormerNames;
import io.flatbed.core.inbox.InboxFile;
import io.flatbed.core.inbox.SeenFile;
import io.flatbed.core.inbox.SeenFiles;
import io.flatbed.core.ledger.LedgerAudit;
import io.flatbed.core.ledger.TargetDatabase;
import io.flatbed.core.support.Warnings;
import io.flatbed.engine.RunOptions;
import jakarta.inject.Inject;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** Tells which files of the inbox have been dealt with, in the pipeline's present database. */
final class Standings {
  private final Pipeline pipeline;
  private final RunOptions options;
  private final SeenFiles seen;
  private final Store store;
  private final FormerNames formerNames;
  private final TargetDatabase database;
  private final LedgerAudit audit;
  private final Warnings warnings;

  enum Standing {
    NEW,
    /** Rejected before, and to be tried again. */
    REJECTED,
    DONE
  }

  @Inject
  Standings(
      Pipeline pipeline,
      RunOptions options,
      SeenFiles seen,
      Store store,
      FormerNames formerNames,
      TargetDatabase database,
      LedgerAudit audit,
      Warnings warnings) {
    this.pipeline = pipeline;
    this.options = options;
    this.seen = seen;
    this.store = store;
    this.formerNames = formerNames;
    this.database = database;
    this.audit = audit;
    this.warnings = warnings;
  }

  Standing standing(InboxFile inboxFile, boolean forced) throws IOException {
    Optional<SeenFile> own = seen.find(inboxFile);
    if (own.isPresent()) {
      return standing(inboxFile, own.get(), List.of(seen), forced);
    }
    for (FormerNames.Former former : formerNames.all()) {
      Optional<SeenFile> before = former.seen().find(inboxFile);
      if (before.isPresent()
          && standing(inboxFile, before.get(), List.of(seen, former.seen()), forced)
              == Standing.DONE) {
        warnings.warn(
            "files that this pipeline had as %s are passed over; name: %s gives it that history back"
                .formatted(former.name(), former.name()));
        if (before.get().outcome() != Outcome.REJECTED) {
          adopt(before.get());
        }
        return Standing.DONE;
      }
    }
    return Standing.NEW;
  }

  /** Forgets the files that are gone. */
  void prune(List<InboxFile> listed) throws IOException {
    if (!options.dryRun()) {
      seen.prune(listed, store);
    }
  }

  private Standing standing(
      InboxFile file, SeenFile before, List<SeenFiles> memories, boolean forced)
      throws IOException {
    if (before.isOwnOutput() || forced) {
      return before.isOwnOutput() ? Standing.DONE : Standing.NEW;
    }
    boolean here = audit.isPresentDatabase(before.database());
    if (before.outcome() == Outcome.REJECTED) {
      return isOvertaken(before, pipeline.senderOf(file.values()), here, memories)
          ? Standing.DONE
          : Standing.REJECTED;
    }
    // One database may have several addresses.
    if (!here && database.has(before.delivery())) {
      adopt(before);
      return Standing.DONE;
    }
    return here ? Standing.DONE : Standing.NEW;
  }

  /**
   * A file that comes together with others may have been rejected for their fault, and they are not
   * whole without it.
   */
  private boolean isOvertaken(
      SeenFile rejected, String sender, boolean here, List<SeenFiles> memories) throws IOException {
    for (SeenFiles memory :
        pipeline.overwritesRows() && !pipeline.files().together()
            ? memories
            : List.<SeenFiles>of()) {
      Optional<String> later = memory.loadAfter(rejected.delivery(), sender);
      if (later.isPresent() && (here || database.has(later.get()))) {
        warnings.warn(
            rejected.file()
                + " was rejected, and is passed over since a later file has loaded; name it or use"
                + " --force to load it");
        return true;
      }
    }
    return false;
  }

  private void adopt(SeenFile seenFile) throws IOException {
    if (!options.dryRun()) {
      seen.remember(seenFile.in(database.address()));
    }
  }
}
