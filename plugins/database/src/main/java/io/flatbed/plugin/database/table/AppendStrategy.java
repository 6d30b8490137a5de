package io.flatbed.plugin.database.table;

import io.flatbed.api.commit.TableEffect;
import java.io.IOException;
import java.sql.SQLException;

/** Inserts every row. One whose key the table has is bad. */
final class AppendStrategy implements WriteStrategy {
  @Override
  public TableEffect.Kind effect() {
    return TableEffect.Kind.APPENDS;
  }

  @Override
  public Inserts inserts() {
    return Inserts.EVERY_ROW;
  }

  @Override
  public void write(Merge table) throws SQLException, IOException {
    table.rejectKnown();
    table.insertUnknown();
  }
}
