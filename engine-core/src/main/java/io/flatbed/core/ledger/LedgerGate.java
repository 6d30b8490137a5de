package io.flatbed.core.ledger;

import io.flatbed.api.Input;
import io.flatbed.api.Remarks;
import io.flatbed.api.commit.LedgerEntry;
import io.flatbed.api.commit.Transaction;
import io.flatbed.api.problem.FailedException;
import io.flatbed.api.problem.RejectedException;
import io.flatbed.core.content.Fingerprint;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/**
 * Lets a delivery commit only if the ledger shows that it will not load twice. It asks about the
 * bytes before a row moves, and about the records once they have been read.
 */
public final class LedgerGate {
  /** The code of the problem of a file that starts with an appended one. */
  public static final String LONGER_COPY = "longer-copy";

  private final Entries entries;
  private final List<String> tables;
  private final Transaction transaction;
  private final Remarks remarks;
  private final Set<String> claimed;
  private List<LedgerEntry> withLikeBytes = List.of();

  /**
   * The claims that the delivery has made so far are given, since two of its inputs may make the
   * same.
   */
  public LedgerGate(
      Entries entries,
      List<String> tables,
      Transaction transaction,
      Remarks remarks,
      Set<String> claimed) {
    this.claimed = claimed;
    this.entries = entries;
    this.tables = tables;
    this.transaction = transaction;
    this.remarks = remarks;
  }

  /** Begins the transaction, unless the delivery is a duplicate. */
  public boolean admitBytes() {
    return admit(
        this::hasHadBytes,
        () -> transaction.begin(unclaimed(tables.stream().map(entries::ofBytes).toList())));
  }

  /**
   * Adds the bytes to a transaction that has begun, unless another delivery has had them meanwhile.
   */
  public boolean addBytes() {
    return !(transaction instanceof Transaction.Amendable amendable)
        || admit(
            this::hasHadBytes,
            () -> amendable.add(unclaimed(tables.stream().map(entries::ofBytes).toList())));
  }

  /** Whether the ledger has the delivery's bytes. It claims nothing. */
  public boolean knowsBytes() {
    return entries.guarded() && hasHadBytes();
  }

  /** Whether this pipeline has had the bytes, and no delivery has written these tables since. */
  public boolean areStillThere(List<String> overwritten) {
    Optional<LedgerEntry> last =
        earlier(entries.bytesHeads())
            .filter(entries::hasSameBytes)
            .max(Comparator.comparing(LedgerEntry::delivery));
    return last.isPresent()
        && transaction instanceof Transaction.Amendable ledger
        && overwritten.stream()
            .allMatch(table -> ledger.later(table, last.get().delivery()).isEmpty())
        && isDuplicate(last.stream());
  }

  /** Adds the records to the ledger, unless the delivery is a duplicate. */
  public boolean admitRecords(String digest) {
    if (!(transaction instanceof Transaction.Amendable amendable)) {
      return true;
    }
    List<LedgerEntry> own = tables.stream().map(table -> entries.ofRecords(table, digest)).toList();
    LedgerEntry any = own.get(0);
    return admit(
        () ->
            isDuplicate(
                earlier(List.of(any.head())).filter(entry -> entry.digest().equals(any.digest()))),
        () -> amendable.add(unclaimed(own)));
  }

  /** Rejects other content that starts with an appended file. */
  public void refuseLongerCopy(Input input) throws IOException {
    Map<Long, String> starts = new HashMap<>();
    for (LedgerEntry entry : withLikeBytes) {
      if (entry.size() < entries.bytes().size() && !starts.containsKey(entry.size())) {
        starts.put(entry.size(), Fingerprint.ofFirst(entry.size(), input).digest());
      }
      if (entry.digest().equals(starts.get(entry.size()))) {
        throw new RejectedException(
            LONGER_COPY,
            "the start of this file, as of an upload that stalled, was appended to %s (delivery %s)"
                .formatted(entry.table(), entry.delivery()),
            "delete those rows or accept them twice, and then run with --force");
      }
    }
  }

  /** Rejects other content that holds all that a partial delivery appended. */
  public void refuseWholeCorrectedFile(PartialLoads partials) throws IOException {
    if (entries.guarded() && transaction instanceof Transaction.Amendable) {
      List<LedgerEntry> earlier =
          tables.stream()
              .flatMap(table -> transaction.earlier(table, List.of(entries.partialHead())).stream())
              .toList();
      Optional<LedgerEntry> held = partials.firstHeldWhole(earlier);
      if (held.isPresent()) {
        throw new RejectedException(
            "loaded-in-part",
            "this file holds all the records that delivery %s loaded from %s, and they would be there twice; send the corrections alone, in that delivery's reject file, unless it has been mended in full"
                .formatted(held.get().delivery(), held.get().file()));
      }
    }
  }

  /** Tells the ledger that the input loads only some of its records, and whether that was news. */
  public boolean notePartial(PartialLoads partials, long loaded) throws IOException {
    String sample = partials.sample();
    List<LedgerEntry> own =
        unclaimed(tables.stream().map(table -> entries.ofPartial(table, loaded, sample)).toList());
    return !own.isEmpty()
        && transaction instanceof Transaction.Amendable amendable
        && amendable.add(own);
  }

  private List<LedgerEntry> unclaimed(List<LedgerEntry> wanted) {
    return wanted.stream().filter(entry -> claimed.add(entry.claim())).toList();
  }

  private boolean admit(BooleanSupplier isKnown, BooleanSupplier claim) {
    if (entries.guarded() && isKnown.getAsBoolean()) {
      return false;
    }
    if (claim.getAsBoolean()) {
      return true;
    }
    // Another host has committed meanwhile, under this pipeline's name or another.
    if (!isKnown.getAsBoolean()) {
      throw new FailedException(
          "the ledger refuses the delivery, but shows no other that had its content; run again");
    }
    return false;
  }

  private boolean hasHadBytes() {
    withLikeBytes = earlier(entries.bytesHeads()).toList();
    List<LedgerEntry> ofFormat1 = new ArrayList<>();
    if (!entries.appends() && transaction instanceof Transaction.Amendable amendable) {
      tables.forEach(table -> ofFormat1.addAll(amendable.headless(table, entries.file())));
    }
    return isDuplicate(
        Stream.concat(
                withLikeBytes.stream(), ofFormat1.stream().filter(entries.identity()::isThatOf))
            .filter(entries::hasSameBytes));
  }

  private Stream<LedgerEntry> earlier(List<String> heads) {
    return tables.stream()
        .flatMap(table -> transaction.earlier(table, heads).stream())
        .filter(entries.identity()::isThatOf);
  }

  private boolean isDuplicate(Stream<LedgerEntry> withSameContent) {
    List<LedgerEntry> same = withSameContent.toList();
    for (LedgerEntry entry : same) {
      if (entry.pipeline().equals(entries.pipeline())) {
        remarks.note(
            "the same content was loaded from %s in delivery %s; --force loads it again"
                .formatted(entry.file(), entry.delivery()));
        return true;
      }
    }
    if (!same.isEmpty()) {
      LedgerEntry other = same.get(0);
      throw new RejectedException(
          "loaded-elsewhere",
          "the pipeline %s loaded this content into %s (delivery %s)"
              .formatted(other.pipeline(), other.table(), other.delivery()),
          "if that is this pipeline's old name, set name: "
              + other.pipeline()
              + ", and to load it again, run with --force or set files.duplicates: load");
    }
    return false;
  }
}
