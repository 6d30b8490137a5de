package io.flatbed.core.delivery;

import java.io.IOException;

/**
 * Puts the ledger's questions to one pass. Where it gives an ending, {@link Pass.Ending#READY} lets
 * the pass go on.
 */
interface DuplicateCheck {
  /** Begins the transaction, if there is one, unless bytes that were loaded before end the pass. */
  Pass.Ending begin() throws IOException;

  void beforeReading(Reading reading) throws IOException;

  /**
   * Ends the pass if the input's records are not new. It rejects those that are new only in part.
   */
  Pass.Ending afterReading(Reading reading, InputCounts counts) throws IOException;

  /** Called for the pass that commits, once its outputs are all staged. */
  void finish() throws IOException;
}
