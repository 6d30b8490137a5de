package io.flatbed.core.delivery;

import io.flatbed.api.commit.TableEffect;
import io.flatbed.api.commit.Transaction;
import io.flatbed.api.store.FileVersion;
import io.flatbed.core.config.Part;
import io.flatbed.core.content.Fingerprint;
import io.flatbed.core.inbox.InboxFile;
import io.flatbed.core.ledger.Entries;
import io.flatbed.core.ledger.Identity;
import io.flatbed.core.ledger.LedgerGate;
import io.flatbed.core.support.Digests;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;

/**
 * How the ledger knows a delivery of several inputs as a whole. One that only appends is known by
 * its content. One that overwrites rows is known as those very files and, if it also appends, by
 * its content until its tables are written again.
 */
final class JointClaim {
  private final PassState pass;
  private final List<String> overwritten;
  private final boolean appends;
  private final LedgerGate byContent;
  private final LedgerGate byFiles;

  JointClaim(
      PassState pass,
      Fingerprint whole,
      List<String> tables,
      Transaction transaction,
      Set<String> claimed) {
    this.pass = pass;
    List<Part> parts =
        pass.delivery.inputs().all().stream().map(input -> input.part).distinct().toList();
    appends = parts.stream().anyMatch(JointClaim::appends);
    overwritten =
        parts.stream()
            .filter(part -> !appends(part))
            .flatMap(part -> part.tables(TableEffect.Kind.values()).stream())
            .filter(tables::contains)
            .toList();
    List<InboxFile> files = pass.delivery.job().files();
    String label = InputClaim.labelOf(pass, Optional.of(files.get(0)));
    BiFunction<Identity, Boolean, LedgerGate> gate =
        (identity, guarded) ->
            new LedgerGate(
                new Entries(
                    pass.delivery.id(),
                    pass.environment.pipeline(),
                    label,
                    whole,
                    identity,
                    whole.digest(),
                    guarded),
                tables,
                transaction,
                pass.remarks,
                claimed);
    byContent =
        gate.apply(
            Identity.OfValues.of(label, Map.of(), Set.of(), Set.of(), pass.pipeline.files()),
            overwritten.isEmpty() && InputClaim.isGuarded(pass, true));
    byFiles =
        gate.apply(new Identity.OfFile(label, versionOf(files)), InputClaim.isGuarded(pass, false));
  }

  boolean isKnown() {
    return overwritten.isEmpty()
        ? byContent.knowsBytes()
        : byFiles.knowsBytes()
            || (appends
                && InputClaim.isGuarded(pass, true)
                && byContent.areStillThere(overwritten));
  }

  /** Begins the transaction, unless another host has had the delivery meanwhile. */
  boolean begin() {
    return overwritten.isEmpty()
        ? byContent.admitBytes()
        : byFiles.admitBytes() && (!appends || byContent.addBytes());
  }

  private static boolean appends(Part part) {
    return !part.appendedTo().isEmpty();
  }

  /** It changes if any file's does. */
  private static FileVersion versionOf(List<InboxFile> files) {
    String times =
        Digests.of(
            files.stream()
                .map(file -> Long.toString(file.version().modified()))
                .toArray(String[]::new));
    return new FileVersion(
        files.stream().mapToLong(file -> file.version().size()).sum(),
        HexFormat.fromHexDigitsToLong(times, 0, Fingerprint.HEAD_DIGITS));
  }
}
