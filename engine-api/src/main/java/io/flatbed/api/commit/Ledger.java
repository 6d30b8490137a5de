package io.flatbed.api.commit;

import io.flatbed.api.Environment;
import io.flatbed.api.problem.FailedException;
import java.io.IOException;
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
}
