package io.flatbed.plugin.database.ledger;

import static java.util.Objects.requireNonNullElse;

import io.flatbed.api.commit.LedgerEntry;
import io.flatbed.api.data.Type;
import io.flatbed.plugin.database.jdbc.Session;
import io.flatbed.plugin.database.spi.Dialect;
import io.flatbed.plugin.database.spi.Queries;
import io.flatbed.plugin.database.spi.Table;
import io.flatbed.plugin.database.spi.TableName;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The stored form of {@code flatbed_deliveries}: a row for each table of a committed delivery, or
 * one that shuts out a delivery that was given up.
 */
public final class LedgerTable {
  public static final TableName NAME = TableName.parse("flatbed_deliveries");

  private static final int FORMAT_VERSION = 1;
  private static final int LONGEST_NAME = 400;
  private static final String COMMITTED = "committed";
  private static final String ABORTED = "aborted";

  private final Session session;
  private final String table;

  private LedgerTable(Session session, Table table) {
    this.session = session;
    this.table = table.sql();
  }

  public static LedgerTable createIfMissing(Session session) throws SQLException {
    return new LedgerTable(session, session.createIfMissing(NAME, definition(session.dialect())));
  }

  public static Optional<LedgerTable> find(Session session) throws SQLException {
    return session.describe(NAME).map(table -> new LedgerTable(session, table));
  }

  /** The statements that make the table. */
  public static List<String> definition(Dialect dialect) {
    String name = dialect.declare(Type.text(LONGEST_NAME), false);
    return List.of(
        """
        CREATE TABLE %s (
          delivery varchar(40) NOT NULL,
          part int NOT NULL,
          format_version int NOT NULL,
          state varchar(10) NOT NULL,
          claim varchar(64) NOT NULL UNIQUE,
          pipeline %s NULL,
          table_name %s NULL,
          file_name %s NULL,
          file_size bigint NULL,
          digest varchar(64) NULL,
          head varchar(16) NULL,
          variant varchar(64) NULL,
          records bigint NULL,
          PRIMARY KEY (delivery, part))\
        """
            .formatted(NAME, name, name, name),
        "CREATE INDEX flatbed_deliveries_head ON " + NAME + " (head)");
  }

  public List<LedgerEntry> earlier(String tableName, List<String> heads) throws SQLException {
    if (heads.isEmpty()) {
      return List.of();
    }
    String sql =
        "SELECT delivery, pipeline, table_name, file_name, claim, file_size, digest, head, variant FROM %s%s WHERE head IN (%s) AND table_name = ? AND records > 0 ORDER BY delivery"
            .formatted(
                table,
                session.dialect().skipUncommittedHint(),
                String.join(", ", Collections.nCopies(heads.size(), "CAST(? AS varchar(16))")));
    return Queries.list(
        session.connection(),
        sql,
        Stream.concat(heads.stream(), Stream.of(fitted(tableName))).toList(),
        row ->
            new LedgerEntry(
                row.getString(1),
                row.getString(2),
                row.getString(3),
                row.getString(4),
                row.getString(5),
                row.getLong(6),
                row.getString(7),
                row.getString(8),
                row.getString(9)));
  }

  /** Inserts a delivery's rows, and tells whether their claims were free. */
  public boolean insert(List<LedgerEntry> entries) throws SQLException {
    String sql =
        "INSERT INTO "
            + table
            + " (delivery, part, format_version, state, claim, pipeline, table_name, file_name,"
            + " file_size, digest, head, variant) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)";
    for (int part = 0; part < entries.size(); part++) {
      LedgerEntry entry = entries.get(part);
      if (!insertUnlessTaken(
          sql,
          entry.delivery(),
          part,
          FORMAT_VERSION,
          COMMITTED,
          entry.claim(),
          fitted(entry.pipeline()),
          fitted(entry.table()),
          fitted(entry.file()),
          entry.size(),
          entry.digest(),
          entry.head(),
          entry.variant())) {
        refuseIfHalfDone(entry.claim());
        return false;
      }
    }
    return true;
  }

  /** Records how much a delivery loads. One that loads nothing gives its claims up. */
  public void count(String delivery, long records) throws SQLException {
    String release = records == 0 ? ", claim = CONCAT(delivery, '/', part)" : "";
    if (update(
            "UPDATE "
                + table
                + " SET records = ?"
                + release
                + " WHERE delivery = CAST(? AS varchar(40))",
            records,
            delivery)
        == 0) {
      throw new SQLException(
          "the transaction has ended early; SQL in before, after or a trigger must not roll it"
              + " back");
    }
  }

  /** Tells whether a delivery committed; if not, takes its id so that it never can. */
  boolean settle(String delivery) throws SQLException {
    String sql =
        "INSERT INTO "
            + table
            + " (delivery, part, format_version, state, claim) VALUES (?, 0, ?, ?, ?)";
    if (insertUnlessTaken(sql, delivery, FORMAT_VERSION, ABORTED, delivery)) {
      session.commit();
      return false;
    }
    String state =
        "SELECT state FROM " + table + " WHERE delivery = CAST(? AS varchar(40)) AND part = 0";
    return Queries.list(session.connection(), state, List.of(delivery), row -> row.getString(1))
        .contains(COMMITTED);
  }

  /** A row with no count was committed early by the user's own SQL, and proves no load. */
  private void refuseIfHalfDone(String claim) throws SQLException {
    String sql =
        "SELECT delivery FROM "
            + table
            + " WHERE claim = CAST(? AS varchar(64)) AND records IS NULL";
    List<String> halfDone =
        Queries.list(session.connection(), sql, List.of(claim), row -> row.getString(1));
    if (!halfDone.isEmpty()) {
      throw new SQLException(
          "SQL in before, after or a trigger committed delivery "
              + halfDone.get(0)
              + " of this file part-way; check the tables, and then run with --force");
    }
  }

  private boolean insertUnlessTaken(String sql, Object... values) throws SQLException {
    try {
      update(sql, values);
      return true;
    } catch (SQLException e) {
      if (!requireNonNullElse(e.getSQLState(), "").startsWith("23")) {
        throw e;
      }
      session.connection().rollback();
      return false;
    }
  }

  private int update(String sql, Object... values) throws SQLException {
    try (PreparedStatement statement = session.connection().prepareStatement(sql)) {
      for (int index = 0; index < values.length; index++) {
        statement.setObject(index + 1, values[index]);
      }
      return statement.executeUpdate();
    }
  }

  /** Of a name that is too long, the end tells most. */
  private static String fitted(String name) {
    return name.substring(Math.max(0, name.length() - LONGEST_NAME));
  }
}
