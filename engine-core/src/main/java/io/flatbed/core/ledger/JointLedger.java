package io.flatbed.core.ledger;

import io.flatbed.api.commit.LedgerAddress;
import io.flatbed.api.commit.LedgerEntry;
import io.flatbed.api.commit.Transaction;
import java.util.List;
import java.util.stream.Stream;

/** A database's ledger, which also knows what was appended to files before there was a database. */
public record JointLedger(Transaction.Amendable database, FileLedger files)
    implements Transaction.Amendable {
  @Override
  public List<LedgerEntry> earlier(String table, List<String> heads) {
    return Stream.concat(
            files.earlier(table, heads).stream(), database.earlier(table, heads).stream())
        .toList();
  }

  @Override
  public boolean begin(List<LedgerEntry> entries) {
    return database.begin(entries);
  }

  @Override
  public boolean add(List<LedgerEntry> entries) {
    return database.add(entries);
  }

  @Override
  public List<LedgerEntry> headless(String table, String file) {
    return database.headless(table, file);
  }

  @Override
  public List<String> later(String table, String delivery) {
    return database.later(table, delivery);
  }

  @Override
  public LedgerAddress ledger() {
    return database.ledger();
  }

  @Override
  public void prepare(long records) {
    database.prepare(records);
  }

  @Override
  public void commit() {
    database.commit();
  }
}
