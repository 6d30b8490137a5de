package io.flatbed.plugin.database.table;

import io.flatbed.api.commit.TableEffect;
import java.io.IOException;
import java.sql.SQLException;

/** Deletes the table's rows within the scope, and then appends. */
final class ReplaceStrategy implements WriteStrategy {
  @Override
  public TableEffect.Kind effect() {
    return TableEffect.Kind.REPLACES;
  }

  @Override
  public Inserts inserts() {
    return Inserts.EVERY_ROW;
  }

  @Override
  public void makeWay(Removal tables) throws SQLException {
    tables.deleteInScope();
  }

  @Override
  public void write(Merge table) throws SQLException, IOException {
    table.rejectKnown();
    table.insertUnknown();
  }
}
