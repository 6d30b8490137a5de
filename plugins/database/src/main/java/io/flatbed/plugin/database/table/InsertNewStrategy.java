package io.flatbed.plugin.database.table;

import io.flatbed.api.commit.TableEffect;
import java.io.IOException;
import java.sql.SQLException;

/** Inserts the rows whose key the table lacks, and passes over the others. */
final class InsertNewStrategy implements WriteStrategy {
  @Override
  public TableEffect.Kind effect() {
    return TableEffect.Kind.UPDATES;
  }

  @Override
  public Inserts inserts() {
    return Inserts.UNKNOWN_KEYS;
  }

  @Override
  public void write(Merge table) throws SQLException, IOException {
    table.insertUnknown();
  }
}
