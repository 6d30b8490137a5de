package io.flatbed.plugin.database.spi;

import java.io.Closeable;
import java.io.IOException;
import javax.sql.DataSource;

/**
 * A source of connections that has work to do once they are all closed, as a database in a file
 * has.
 */
public interface ManagedSource extends DataSource, Closeable {
  /** Whether that work should not wait for the end of the run. */
  boolean isDueForClosing() throws IOException;
}
