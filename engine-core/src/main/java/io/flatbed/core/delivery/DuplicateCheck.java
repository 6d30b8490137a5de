package io.flatbed.core.delivery;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.flatbed.api.commit.FileEffect;
import io.flatbed.api.commit.TableEffect;
import io.flatbed.api.commit.Transaction;
import io.flatbed.api.data.Schema;
import io.flatbed.api.report.Report;
import io.flatbed.core.config.FilesOptions;
import io.flatbed.core.config.Pipeline;
import io.flatbed.core.content.Fingerprint;
import io.flatbed.core.content.HashLog;
import io.flatbed.core.inbox.InboxFile;
import io.flatbed.core.ledger.Entries;
import io.flatbed.core.ledger.Identity;
import io.flatbed.core.ledger.LedgerGate;
import io.flatbed.core.ledger.PartialLoads;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Puts the ledger's questions to one pass, as befits its delivery and what the pipeline does to
 * tables.
 */
final class DuplicateCheck {
  private final Pipeline pipeline;
  private final Delivery delivery;
  private final PassContext context;
  private final boolean corrections;
  private @Nullable LedgerGate gate;
  private @Nullable PartialLoads partials;

  DuplicateCheck(Pipeline pipeline, Delivery delivery, PassContext context, boolean corrections) {
    this.pipeline = pipeline;
    this.delivery = delivery;
    this.context = context;
    this.corrections = corrections;
  }

  /**
   * Begins the transaction, if there is one, unless the delivery's bytes make it a duplicate.
   *
   * @param usedBySteps the placeholders that were asked for before the sinks opened
   */
  boolean begin(Schema source, Set<String> usedBySteps) throws IOException {
    Transaction transaction = context.transaction();
    if (transaction == null) {
      return true;
    }

    List<String> appended = pipeline.tables(TableEffect.Kind.APPENDS);
    List<String> tables =
        appended.isEmpty() ? pipeline.tables(TableEffect.Kind.values()) : appended;
    Optional<Fingerprint> bytes = delivery.input().fingerprint();
    InboxFile inboxFile = delivery.job().file().orElse(null);
    String name = context.pipeline();
    if (bytes.isEmpty() || tables.isEmpty() || (appended.isEmpty() && inboxFile == null)) {
      return transaction.begin(
          (tables.isEmpty() ? List.of("") : tables)
              .stream()
                  .map(table -> Entries.withoutContent(delivery.id(), name, table, fileName()))
                  .toList());
    }
    boolean asks = pipeline.files().duplicates() == FilesOptions.Duplicates.SKIP;
    boolean guarded =
        asks
            && !delivery.options().force()
            && (!appended.isEmpty() || !requireNonNull(inboxFile).named());
    Identity identity =
        appended.isEmpty()
            ? new Identity.OfFile(fileName(), requireNonNull(inboxFile).version())
            : identity(usedBySteps);
    HashLog hashes =
        asks && !appended.isEmpty() && !corrections ? new HashLog(delivery.scratch().file()) : null;
    partials =
        hashes == null
            ? null
            : new PartialLoads(hashes, pipeline.workspace().state(), context::sorter);
    context.content.start(source, hashes);
    Entries entries =
        new Entries(
            delivery.id(),
            name,
            fileName(),
            bytes.get(),
            identity,
            pipeline.source().digest(),
            guarded);
    gate = new LedgerGate(entries, tables, transaction, context.remarks);
    // The very file may have loaded before the pipeline came to append.
    boolean loadedInAnotherMode =
        !appended.isEmpty()
            && inboxFile != null
            && new LedgerGate(
                    entries.as(new Identity.OfFile(fileName(), inboxFile.version())),
                    pipeline.tables(TableEffect.Kind.values()),
                    transaction,
                    context.remarks)
                .knowsBytes();
    return !loadedInAnotherMode && gate.admitBytes();
  }

  /**
   * Called once all are read: whether the records are new. It rejects those that are new only in
   * part.
   */
  boolean admitRecords() throws IOException {
    if (gate == null) {
      return true;
    }
    if (!gate.admitRecords(context.content.digest())) {
      return false;
    }
    if (partials != null) {
      gate.refuseLongerCopy(delivery.input().content());
      gate.refuseWholeCorrectedFile(partials);
    }
    return true;
  }

  /** Called for the pass that commits, once its outputs are all staged. */
  void noteIfPartial(Report.Counts counts) throws IOException {
    if (gate != null && partials != null && counts.rejected() > 0 && counts.loaded() > 0) {
      gate.notePartial(partials, counts.loaded());
      partials.keep(delivery.id(), context.files);
    }
  }

  private Identity identity(Set<String> usedBySteps) {
    Set<String> usedBySinks = new HashSet<>(context.placeholdersUsed());
    pipeline.sinks().forEach(sink -> usedBySinks.addAll(sink.written().placeholders()));
    pipeline
        .effects(FileEffect.class)
        .forEach(file -> usedBySinks.addAll(file.path().placeholders()));
    return Identity.OfValues.of(
        delivery.values().data(), usedBySteps, usedBySinks, pipeline.files());
  }

  private String fileName() {
    InboxFile inboxFile = delivery.job().file().orElse(null);
    Path folder = context.folder();
    if (inboxFile != null && inboxFile.path().startsWith(folder)) {
      return folder.relativize(inboxFile.path()).toString().replace(File.separatorChar, '/');
    }
    return requireNonNullElse(delivery.job().name(), "");
  }
}
