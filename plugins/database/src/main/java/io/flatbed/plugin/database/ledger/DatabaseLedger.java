package io.flatbed.plugin.database.ledger;

import io.flatbed.api.Environment;
import io.flatbed.api.Step;
import io.flatbed.api.commit.Ledger;
import io.flatbed.plugin.database.jdbc.Pool;
import io.flatbed.plugin.database.spi.Database;
import java.io.IOException;
import java.sql.SQLException;

@Step(
    name = DatabaseLedger.NAME,
    doc = "Tells from flatbed_deliveries whether an interrupted delivery committed.")
public record DatabaseLedger() implements Ledger {
  public static final String NAME = "database";

  @Override
  public boolean settle(String connection, String delivery, Environment environment)
      throws IOException {
    return Pool.of(environment.connection(connection, Database.class), environment)
        .call(
            "asking the ledger",
            session -> {
              boolean committed =
                  LedgerTable.find(session)
                      .orElseThrow(
                          () ->
                              new SQLException(
                                  "the table "
                                      + LedgerTable.NAME
                                      + " is missing; is this the database that was being loaded?"))
                      .settle(delivery);
              session.executeAll(session.dialect().afterCommit());
              return committed;
            });
  }
}
