package io.flatbed.plugin.database.ledger;

import io.flatbed.api.Environment;
import io.flatbed.api.Step;
import io.flatbed.api.commit.DatabaseName;
import io.flatbed.api.commit.Ledger;
import io.flatbed.api.option.Named;
import io.flatbed.plugin.database.spi.Database;
import io.flatbed.plugin.database.spi.Dialect;
import io.flatbed.plugin.database.spi.session.Pool;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.Set;

@Step(name = DatabaseLedger.NAME, doc = "Tells from flatbed_deliveries which deliveries committed.")
public record DatabaseLedger() implements Ledger.Auditable {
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

  @Override
  public DatabaseName database(String connection, Environment environment) throws IOException {
    Named<Database> database = environment.connection(connection, Database.class);
    Database settings = database.settings();
    try {
      return new DatabaseName(
          environment.extension(Dialect.class, settings.dialect()).address(settings),
          settings.url() == null);
    } catch (SQLException | IllegalArgumentException e) {
      throw Pool.badUrl(database);
    }
  }

  @Override
  public Set<String> committed(String connection, List<String> deliveries, Environment environment)
      throws IOException {
    return Pool.of(environment.connection(connection, Database.class), environment)
        .call(
            "reading the ledger " + LedgerTable.NAME,
            session -> {
              Optional<LedgerTable> ledger = LedgerTable.find(session);
              return ledger.isEmpty() ? Set.of() : ledger.get().committed(deliveries);
            });
  }
}
