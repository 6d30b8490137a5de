package io.flatbed.plugin.database.spi.session;

import io.flatbed.api.Environment;
import io.flatbed.api.option.Named;
import io.flatbed.plugin.database.spi.Database;
import java.io.IOException;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** What {@code flatbed check} does for any step that has a database. */
public final class Inspection {
  /** Looks further, and adds what it finds. */
  public interface Look {
    void at(Session session, List<String> found) throws SQLException;
  }

  private Inspection() {}

  public static List<String> of(Named<Database> connection, Environment environment, Look look)
      throws IOException {
    return Pool.of(connection, environment)
        .call(
            "being checked",
            session -> {
              DatabaseMetaData server = session.connection().getMetaData();
              List<String> found =
                  new ArrayList<>(
                      List.of(
                          "connection %s: %s %d.%d answers"
                              .formatted(
                                  connection.name(),
                                  server.getDatabaseProductName(),
                                  server.getDatabaseMajorVersion(),
                                  server.getDatabaseMinorVersion())));
              look.at(session, found);
              return found;
            });
  }
}
