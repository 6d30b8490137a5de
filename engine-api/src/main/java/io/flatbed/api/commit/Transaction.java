package io.flatbed.api.commit;

import io.flatbed.api.Context;
import io.flatbed.api.problem.ReplayException;
import java.util.List;

/**
 * A database transaction that decides a delivery. One thread calls {@link #earlier} and {@link
 * #begin} after all sinks are open and before any writes, then {@link #commit} at most once. The
 * owner rolls back whatever is not committed when its {@link Context#passScope} ends.
 */
public interface Transaction {
  /** The {@link Ledger} that can tell, after a crash, whether this transaction committed. */
  LedgerAddress ledger();

  /** The committed entries for a table whose {@link LedgerEntry#head} is one of these. */
  List<LedgerEntry> earlier(String table, List<String> heads);

  /**
   * Begins the transaction by inserting the delivery's entries into the ledger.
   *
   * @return false if another delivery holds one of their claims; nothing may then be written
   */
  boolean begin(List<LedgerEntry> entries);

  /**
   * Does all that could still fail before the commit, such as checking deferred constraints.
   *
   * @param records how many records are being loaded, for the ledger
   */
  void prepare(long records);

  /** Commits durably. If it throws, the outcome is unknown until the ledger is asked. */
  void commit();

  /**
   * A transaction that also takes what is known only once the records have been read. In any other,
   * a delivery is known by its bytes alone. These methods and {@link #earlier} may be called up to
   * {@link #prepare}, and may throw {@link ReplayException}.
   */
  interface Amendable extends Transaction {
    /** Adds more of the delivery's entries, as {@link #begin} does. */
    boolean add(List<LedgerEntry> entries);

    /** The committed entries of a file and table that have no {@link LedgerEntry#head}. */
    List<LedgerEntry> headless(String table, String file);

    /** The deliveries that loaded records into a table and began after this one. */
    List<String> later(String table, String delivery);
  }
}
