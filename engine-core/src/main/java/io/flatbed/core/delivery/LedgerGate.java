package io.flatbed.core.delivery;

import static java.util.Objects.requireNonNullElse;

import io.flatbed.api.Remarks;
import io.flatbed.api.commit.LedgerEntry;
import io.flatbed.api.commit.TableEffect;
import io.flatbed.api.commit.Transaction;
import io.flatbed.api.problem.RejectedException;
import io.flatbed.core.inbox.Arrival;
import io.flatbed.core.inbox.Fingerprint;
import io.flatbed.core.pipeline.FilesOptions;
import io.flatbed.core.support.Digests;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Lets a delivery into its transaction only if the ledger shows that it will not load twice. */
final class LedgerGate {
  private final Delivery delivery;
  private final Transaction transaction;
  private final String variant;
  private final boolean guarded;

  LedgerGate(Delivery delivery, Transaction transaction, String variant) {
    this.delivery = delivery;
    this.transaction = transaction;
    this.variant = variant;
    guarded =
        !delivery.options.force()
            && delivery.pipeline.files().duplicates() == FilesOptions.Duplicates.SKIP;
  }

  /** Begins the transaction, unless the delivery is a duplicate. */
  boolean admit(Remarks remarks) throws IOException {
    List<String> appended =
        delivery.pipeline.effects().stream()
            .filter(effect -> effect.kind() == TableEffect.Kind.APPENDS)
            .map(TableEffect::table)
            .distinct()
            .toList();
    Optional<Fingerprint> content = delivery.content().filter(known -> !appended.isEmpty());
    if (content.isEmpty()) {
      return transaction.begin(List.of(entryByName()));
    }
    if (guarded && isKnown(appended, content.get(), remarks)) {
      return false;
    }
    return transaction.begin(
        appended.stream().map(table -> entryByContent(table, content.get())).toList());
  }

  private boolean isKnown(List<String> tables, Fingerprint content, Remarks remarks)
      throws IOException {
    List<LedgerEntry> earlier =
        tables.stream()
            .flatMap(table -> transaction.earlier(table, content.heads()).stream())
            .filter(entry -> entry.variant().equals(variant))
            .toList();
    for (LedgerEntry entry : earlier) {
      if (entry.digest().equals(content.digest())) {
        if (!entry.pipeline().equals(delivery.environment.pipeline())) {
          throw refusal(
              "loaded-elsewhere",
              "the pipeline " + entry.pipeline() + " appended this content to " + entry.table(),
              entry);
        }
        remarks.note(
            "the same content was appended from "
                + entry.file()
                + " in delivery "
                + entry.delivery()
                + "; --force loads it again");
        return true;
      }
    }
    Map<Long, String> starts = new HashMap<>();
    for (LedgerEntry entry : earlier) {
      if (entry.size() < content.size() && !starts.containsKey(entry.size())) {
        starts.put(entry.size(), Fingerprint.ofFirst(entry.size(), delivery.job.input()).digest());
      }
      if (entry.digest().equals(starts.get(entry.size()))) {
        throw refusal(
            "longer-copy",
            "the start of this file, as of an upload that stalled, was appended to "
                + entry.table(),
            entry);
      }
    }
    return false;
  }

  private static RejectedException refusal(String code, String fact, LedgerEntry entry) {
    return new RejectedException(
        code,
        "%s (delivery %s); delete those rows or accept them twice, and then run with --force"
            .formatted(fact, entry.delivery()));
  }

  private LedgerEntry entryByContent(String table, Fingerprint content) {
    String claim =
        guarded ? Digests.of(table, content.digest(), variant) : Digests.of(table, delivery.id);
    return new LedgerEntry(
        delivery.id,
        delivery.environment.pipeline(),
        table,
        fileName(),
        claim,
        content.size(),
        content.digest(),
        content.head(),
        variant);
  }

  /** The same content may rightly update a table again; only two hosts taking one file must not. */
  private LedgerEntry entryByName() {
    Arrival arrival = delivery.job.arrival();
    String pipeline = delivery.environment.pipeline();
    String claim =
        guarded && arrival != null && !arrival.named()
            ? Digests.of(
                pipeline,
                fileName(),
                Long.toString(arrival.stamp().size()),
                Long.toString(arrival.stamp().modified()))
            : Digests.of(delivery.id);
    String table =
        delivery.pipeline.effects().stream().map(TableEffect::table).findFirst().orElse("");
    return new LedgerEntry(
        delivery.id,
        pipeline,
        table,
        fileName(),
        claim,
        arrival == null ? 0 : arrival.stamp().size(),
        "",
        "",
        variant);
  }

  private String fileName() {
    Arrival arrival = delivery.job.arrival();
    Path folder = delivery.environment.folder();
    if (arrival != null && arrival.path().startsWith(folder)) {
      return folder.relativize(arrival.path()).toString().replace(File.separatorChar, '/');
    }
    return requireNonNullElse(delivery.job.file(), "");
  }
}
