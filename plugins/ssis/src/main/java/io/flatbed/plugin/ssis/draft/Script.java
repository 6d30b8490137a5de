package io.flatbed.plugin.ssis.draft;

import io.flatbed.plugin.ssis.sql.SqlScript;
import io.flatbed.plugin.ssis.sql.TableRef;

/** SQL, and the connection that it runs on. */
public record Script(String connection, SqlScript sql) {
  /** From another connection, only a name with its database can mean the table. */
  public boolean mentions(String itsConnection, TableRef table) {
    return sql.mentions(table) && (connection.equals(itsConnection) || sql.namesDatabase());
  }

  public boolean mayEmpty(SinkDraft.Target target) {
    return mentions(target.connection(), target.table()) && sql.mayEmpty(target.table());
  }
}
