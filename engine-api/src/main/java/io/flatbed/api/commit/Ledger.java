package io.flatbed.api.commit;

import io.flatbed.api.Environment;
import io.flatbed.api.problem.FailedException;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import org.pf4j.ExtensionPoint;

/** Settles deliveries whose commit was interrupted. */
public interface Ledger extends ExtensionPoint {
  /**
   * Tells whether a delivery committed and, if it has not, makes sure that it never will. It may be
   * repeated.
   *
   * @throws FailedException if the database cannot be asked
   */
  boolean settle(String connection, String delivery, Environment environment) throws IOException;

  /** A ledger that can be compared with a pipeline's history. */
  interface Auditable extends Ledger {
    /** Names a connection's database, without connecting to it. */
    DatabaseName database(String connection, Environment environment) throws IOException;

    /**
     * Those of these deliveries that the database has.
     *
     * @throws FailedException if it cannot be asked
     */
    Set<String> committed(String connection, List<String> deliveries, Environment environment)
        throws IOException;
  }
}
