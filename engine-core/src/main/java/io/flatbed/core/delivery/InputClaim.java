package io.flatbed.core.delivery;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Sets;
import io.flatbed.api.Remarks;
import io.flatbed.api.commit.FileEffect;
import io.flatbed.api.commit.TableEffect;
import io.flatbed.api.commit.Transaction;
import io.flatbed.core.config.FilesOptions;
import io.flatbed.core.config.Part;
import io.flatbed.core.content.Fingerprint;
import io.flatbed.core.content.HashLog;
import io.flatbed.core.inbox.InboxFile;
import io.flatbed.core.ledger.Entries;
import io.flatbed.core.ledger.Identity;
import io.flatbed.core.ledger.LedgerGate;
import io.flatbed.core.ledger.PartialLoads;
import io.flatbed.core.support.Digests;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How the ledger knows one input: by its bytes and its records, as befits what its part does to
 * tables.
 */
final class InputClaim {
  final LedgerGate gate;
  final Identity identity;
  final Fingerprint bytes;
  private final PassState pass;
  private final Reading reading;
  private final Entries entries;
  private final Transaction transaction;
  private final Remarks remarks;
  private @Nullable PartialLoads partials;
  private InputCounts counts = new InputCounts(0, 0, 0);

  private InputClaim(
      PassState pass,
      Reading reading,
      Entries entries,
      List<String> tables,
      Transaction transaction,
      Remarks remarks,
      Set<String> claimed) {
    this.pass = pass;
    this.reading = reading;
    this.entries = entries;
    this.transaction = transaction;
    this.remarks = remarks;
    identity = entries.identity();
    bytes = entries.bytes();
    gate = new LedgerGate(entries, tables, transaction, remarks, claimed);
  }

  /**
   * The claim of an input, unless nothing could tell it from another.
   *
   * @param claimed the claims that the delivery has made so far
   */
  static Optional<InputClaim> of(
      PassState pass,
      Reading reading,
      Transaction transaction,
      Remarks remarks,
      Set<String> claimed)
      throws IOException {
    PartInput input = reading.input;
    List<String> appended = input.part.appendedTo();
    List<String> tables =
        appended.isEmpty() ? input.part.tables(TableEffect.Kind.values()) : appended;
    Optional<InboxFile> file = input.bytes.file;
    Optional<Fingerprint> bytes = tables.isEmpty() ? Optional.empty() : input.bytes.fingerprint();
    if (bytes.isEmpty()
        ? input.part.appendsToFile() && !input.part.source().step().isIncremental()
        : pass.delivery.job().isPickedFromRejects()) {
      bytes = Optional.of(Fingerprint.unique(pass.delivery.id()));
    }
    if (bytes.isEmpty() || (appended.isEmpty() && file.isEmpty())) {
      return Optional.empty();
    }
    String label = labelOf(pass, input);
    Identity identity =
        appended.isEmpty()
            ? new Identity.OfFile(label, file.orElseThrow().version())
            : identityOf(pass, reading, label);
    String source = input.part.source().digest();
    Entries entries =
        new Entries(
            pass.delivery.id(),
            pass.environment.pipeline(),
            label,
            bytes.get(),
            identity,
            input.distinction.map(division -> Digests.of(source, division)).orElse(source),
            isGuarded(pass, !appended.isEmpty()));
    return Optional.of(
        new InputClaim(pass, reading, entries, tables, transaction, remarks, claimed));
  }

  /** A file that is named may update a table again. */
  static boolean isGuarded(PassState pass, boolean appends) {
    return pass.pipeline.files().duplicates() == FilesOptions.Duplicates.SKIP
        && !pass.delivery.options().force()
        && (appends || pass.delivery.job().files().stream().noneMatch(InboxFile::named));
  }

  /** A file's name in the ledger. */
  static String labelOf(PassState pass, Optional<InboxFile> file) {
    Path folder = pass.environment.folder();
    return file.map(InboxFile::path)
        .map(
            path ->
                path.startsWith(folder)
                    ? folder.relativize(path).toString().replace(File.separatorChar, '/')
                    : path.toString())
        .orElse(requireNonNullElse(pass.delivery.job().name(), ""));
  }

  boolean appends() {
    return identity instanceof Identity.OfValues;
  }

  /** Whether the very file loaded before the pipeline came to append. */
  boolean loadedInAnotherMode() {
    Optional<InboxFile> file = reading.input.bytes.file;
    return appends()
        && file.isPresent()
        && new LedgerGate(
                entries.as(new Identity.OfFile(entries.file(), file.get().version())),
                reading.input.part.tables(TableEffect.Kind.values()),
                transaction,
                remarks,
                Set.of())
            .knowsBytes();
  }

  void startHashing() throws IOException {
    boolean asks = pass.pipeline.files().duplicates() == FilesOptions.Duplicates.SKIP;
    HashLog hashes =
        asks && appends() && !reading.input.corrections
            ? new HashLog(pass.delivery.scratch().file())
            : null;
    partials =
        hashes == null
            ? null
            : new PartialLoads(hashes, pass.pipeline.workspace().state(), pass::sorter);
    reading.content.start(reading.columns(), hashes);
  }

  /** Whether the records are new. It rejects those that are new only in part. */
  boolean admitRecords(InputCounts ofInput) throws IOException {
    counts = ofInput;
    if (!gate.admitRecords(reading.content.digest())) {
      return false;
    }
    if (partials != null) {
      gate.refuseLongerCopy(reading.input.bytes.content);
      gate.refuseWholeCorrectedFile(partials);
    }
    return true;
  }

  /** A mended file counts as partial too, since its sender may yet correct it otherwise. */
  void noteIfPartial() throws IOException {
    long edited = reading.content.loadedEdited();
    if (partials != null
        && counts.written() > edited
        && (edited > 0
            || pass.delivery.bad().between(counts.first(), counts.first() + counts.read()) > 0)
        && gate.notePartial(partials, counts.written() - edited)) {
      partials.keep(pass.delivery.id(), pass.delivery.inputs().areSeveral(), pass.files);
    }
  }

  /** What is inside a file keeps that file's name, which may give it values. */
  private static String labelOf(PassState pass, PartInput input) {
    String inside =
        pass.delivery.inputs().areSeveral() && !input.bytes.entry.isEmpty()
            ? "!" + input.bytes.entry
            : "";
    return labelOf(pass, input.bytes.file)
        + (inside + input.distinction.map("!"::concat).orElse("")).replaceAll("[/\\\\]", "!");
  }

  private static Identity identityOf(PassState pass, Reading reading, String label) {
    Part part = reading.input.part;
    Set<String> usedBySinks = new HashSet<>(Sets.union(reading.usedBySteps, reading.usedBySinks));
    part.sinks().forEach(sink -> usedBySinks.addAll(sink.written().placeholders()));
    part.effects(FileEffect.class).forEach(file -> usedBySinks.addAll(file.path().placeholders()));
    Map<String, String> values = reading.input.values.data();
    pass.pipeline
        .senders()
        .ifPresent(
            senders -> {
              usedBySinks.add(senders.group());
              values.put(senders.group(), senders.keyIn(values));
            });
    return Identity.OfValues.of(
        label,
        values,
        Set.copyOf(Sets.difference(reading.usedBySteps, pass.pipeline.givenPlaceholders())),
        usedBySinks,
        pass.pipeline.files());
  }
}
