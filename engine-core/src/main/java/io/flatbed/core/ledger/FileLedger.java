package io.flatbed.core.ledger;

import io.flatbed.api.commit.LedgerAddress;
import io.flatbed.api.commit.LedgerEntry;
import io.flatbed.api.commit.Transaction;
import io.flatbed.core.history.AppendLog;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * Stands in for a database's transaction where a pipeline appends to files alone. The pipeline's
 * lock keeps other deliveries out, and the journal commits the entries.
 */
public final class FileLedger implements Transaction.Amendable {
  private final AppendLog log;
  private final List<LedgerEntry> own = new ArrayList<>();

  public FileLedger(AppendLog log) {
    this.log = log;
  }

  /** What the pass has claimed. */
  public List<LedgerEntry> entries() {
    return List.copyOf(own);
  }

  @Override
  public List<LedgerEntry> earlier(String table, List<String> heads) {
    try {
      return log.find(Set.copyOf(heads)).stream()
          .filter(entry -> entry.table().equals(table))
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public boolean begin(List<LedgerEntry> entries) {
    return add(entries);
  }

  @Override
  public boolean add(List<LedgerEntry> entries) {
    own.addAll(entries);
    return true;
  }

  @Override
  public List<LedgerEntry> headless(String table, String file) {
    return List.of();
  }

  @Override
  public List<String> later(String table, String delivery) {
    return List.of();
  }

  @Override
  public LedgerAddress ledger() {
    throw new UnsupportedOperationException("the journal decides");
  }

  @Override
  public void prepare(long records) {}

  @Override
  public void commit() {}
}
