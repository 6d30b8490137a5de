package io.flatbed.plugin.database;

import static java.util.stream.Collectors.joining;

import io.flatbed.api.Environment;
import io.flatbed.api.Inspectable;
import io.flatbed.api.Option;
import io.flatbed.api.RecordReader;
import io.flatbed.api.RejectKeeper;
import io.flatbed.api.Step;
import io.flatbed.api.data.Records;
import io.flatbed.api.data.Type;
import io.flatbed.api.option.Named;
import io.flatbed.plugin.database.spi.Database;
import io.flatbed.plugin.database.spi.Dialect;
import io.flatbed.plugin.database.spi.Table;
import io.flatbed.plugin.database.spi.TableName;
import io.flatbed.plugin.database.spi.session.Inspection;
import io.flatbed.plugin.database.spi.session.Pool;
import io.flatbed.plugin.database.spi.session.Sql;
import java.io.IOException;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

@Step(name = RejectKeeper.NAME, doc = "Keeps bad records in the table that rejects.table names.")
public record RejectsTable(
    @Option(value = "The connection to use.", byDefault = "default") Named<Database> connection,
    @Option("The table, which is made if it is missing.") TableName table)
    implements RejectKeeper, Inspectable {
  private static final List<String> COLUMNS =
      List.of("delivery", "input", "line", "problems", "record");
  private static final List<Type> TYPES =
      List.of(Type.text(40), Type.TEXT, Type.of(Type.Kind.INTEGER), Type.TEXT, Type.TEXT);

  @Override
  public void keep(String delivery, RecordReader records, Environment environment)
      throws IOException {
    Pool.of(connection, environment)
        .run(
            "keeping bad records in " + table,
            session -> {
              Dialect dialect = session.dialect();
              Table found = session.createIfMissing(table, definition(dialect));
              List<String> names =
                  COLUMNS.stream()
                      .map(column -> dialect.quote(found.column(column).name()))
                      .toList();
              session.run(
                  new Sql(
                      "DELETE FROM " + found.sql() + " WHERE " + names.get(0) + " = ?",
                      List.of(delivery)),
                  none -> {});
              try (PreparedStatement insert =
                  session
                      .connection()
                      .prepareStatement(
                          "INSERT INTO %s (%s) VALUES (?, ?, ?, ?, ?)"
                              .formatted(found.sql(), String.join(", ", names)))) {
                for (Records some; (some = records.next()) != null; ) {
                  insert(delivery, some, insert);
                }
              }
              session.commit();
              session.executeAll(dialect.afterCommit());
            });
  }

  @Override
  public List<String> inspect(Environment environment) throws IOException {
    return Inspection.of(
        connection,
        environment,
        (session, found) -> {
          Optional<Table> described = session.describe(table);
          described.ifPresent(there -> COLUMNS.forEach(there::column));
          found.add(
              described.isPresent()
                  ? "the table " + table + " can take bad records"
                  : "the table for bad records is missing; the first of them makes it, or a DBA"
                      + " can:\n"
                      + String.join(";\n", definition(session.dialect()))
                      + ";");
        });
  }

  private static void insert(String delivery, Records records, PreparedStatement insert)
      throws SQLException {
    for (int row = 0; row < records.size(); row++) {
      insert.setString(1, delivery);
      for (int column = 1; column < COLUMNS.size(); column++) {
        String value = records.columns().get(column - 1).text(row);
        if (TYPES.get(column).kind() == Type.Kind.INTEGER) {
          insert.setLong(column + 1, Long.parseLong(value));
        } else {
          // PostgreSQL stores no NUL, and that may be just what made the record bad.
          insert.setString(column + 1, value.replace('\0', '\uFFFD'));
        }
      }
      insert.addBatch();
    }
    insert.executeBatch();
  }

  private List<String> definition(Dialect dialect) {
    String columns =
        IntStream.range(0, COLUMNS.size())
            .mapToObj(
                column ->
                    dialect.quote(COLUMNS.get(column))
                        + " "
                        + dialect.declare(TYPES.get(column), false)
                        + " NOT NULL")
            .collect(joining(", "));
    return List.of(
        "CREATE TABLE " + dialect.quote(table) + " (" + columns + ")",
        "CREATE INDEX %s ON %s (%s)"
            .formatted(
                dialect.quote("ix_" + table.table().text()),
                dialect.quote(table),
                dialect.quote(COLUMNS.get(0))));
  }
}
