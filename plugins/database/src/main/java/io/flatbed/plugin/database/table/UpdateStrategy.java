package io.flatbed.plugin.database.table;

import io.flatbed.api.commit.TableEffect;
import java.io.IOException;
import java.sql.SQLException;

/** Updates the rows whose key the table has. Any other is bad. */
final class UpdateStrategy implements WriteStrategy {
  @Override
  public TableEffect.Kind effect() {
    return TableEffect.Kind.UPDATES;
  }

  @Override
  public Inserts inserts() {
    return Inserts.NOTHING;
  }

  @Override
  public void write(Merge table) throws SQLException, IOException {
    table.rejectUnknown();
    table.updateKnown();
  }
}
