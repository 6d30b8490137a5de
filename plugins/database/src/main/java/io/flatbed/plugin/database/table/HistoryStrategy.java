package io.flatbed.plugin.database.table;

import io.flatbed.api.commit.TableEffect;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;

/** Keeps each version of a key: a tracked change closes the current row and inserts another. */
final class HistoryStrategy implements WriteStrategy {
  @Override
  public TableEffect.Kind effect() {
    return TableEffect.Kind.UPDATES;
  }

  @Override
  public Inserts inserts() {
    return Inserts.UNKNOWN_KEYS;
  }

  @Override
  public void beforeFinding(Merge table) throws SQLException {
    table.change(table.historySql().reopen());
  }

  @Override
  public void write(Merge table) throws SQLException, IOException {
    HistorySql sql = table.historySql();
    table.rejectKeys(
        table.sql().rowsWhere(List.of(sql.hasSeveralCurrent())),
        "ambiguous-key",
        "has more than one current row in %s; close all but one there");
    table.rejectKeys(
        sql.overtaken(),
        "overtaken",
        "has a version in %s that is later than this delivery; send the row in a later one");
    if (table.isClean()) {
      table.list(sql::listChanged, table.tables().changed);
      table.update(table.sql()::update, sql.isChanged(false));
      table.update(sql::close, sql.isChanged(true));
    }
    if (table.isClean()) {
      table.insert(sql::insertNext, sql.isChanged(true));
      table.insertUnknown(sql::insertFirst);
    }
  }
}
