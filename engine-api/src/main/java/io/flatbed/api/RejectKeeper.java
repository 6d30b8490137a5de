package io.flatbed.api;

import java.io.IOException;
import org.pf4j.ExtensionPoint;

/**
 * Keeps bad records in a table, for {@code rejects.table}. It has the options {@code table} and
 * {@code connection}.
 */
public interface RejectKeeper extends ExtensionPoint {
  /** The name of the step. */
  String NAME = "rejects-table";

  /**
   * Keeps a delivery's bad records, after its outcome is settled. It may be called again, and must
   * then keep each once.
   *
   * @param records with the columns {@code input}, {@code line}, {@code problems} and {@code
   *     record}, the last as JSON
   */
  void keep(String delivery, RecordReader records, Environment environment) throws IOException;
}
