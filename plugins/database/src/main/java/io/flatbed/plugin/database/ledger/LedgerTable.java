package io.flatbed.plugin.database.ledger;

import static java.util.Objects.requireNonNullElse;

import io.flatbed.api.commit.LedgerEntry;
import io.flatbed.api.data.Type;
import io.flatbed.plugin.database.spi.Dialect;
import io.flatbed.plugin.database.spi.Queries;
import io.flatbed.plugin.database.spi.session.Session;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The stored form of {@code flatbed_deliveries}: the entries of each committed delivery, or one row
 * that shuts out a delivery that was given up. Format 1 made a table for each login's schema, so
 * all that are there are read, and the first is written.
 */
public final class LedgerTable {
  public static final String NAME = "flatbed_deliveries";

  private static final int FORMAT_VERSION = 2;
  private static final int LONGEST_NAME = 400;
  private static final int IDS_AT_ONCE = 500;
  private static final String COMMITTED = "committed";
  private static final String ABORTED = "aborted";
  private static final String ID = "CAST(? AS varchar(40))";

  private final Session session;
  private final List<String> tables;
  private final String written;
  private int parts;

  private LedgerTable(Session session, List<String> tables) {
    this.session = session;
    this.tables = tables;
    written = tables.get(0);
  }

  public static LedgerTable createIfMissing(Session session) throws SQLException {
    Optional<LedgerTable> found = find(session);
    if (found.isPresent()) {
      return found.get();
    }
    Dialect dialect = session.dialect();
    try {
      return new LedgerTable(
          session,
          List.of(session.createIfMissing(dialect.sharedName(NAME), definition(dialect)).sql()));
    } catch (SQLException e) {
      throw session.failure(
          "making the ledger "
              + dialect.sharedName(NAME)
              + " (flatbed check prints it for a DBA; if it is there, grant SELECT, INSERT and"
              + " UPDATE on it)",
          e);
    }
  }

  public static Optional<LedgerTable> find(Session session) throws SQLException {
    List<String> tables = session.dialect().findInEverySchema(session.connection(), NAME);
    return tables.isEmpty() ? Optional.empty() : Optional.of(new LedgerTable(session, tables));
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
            .formatted(dialect.sharedName(NAME), name, name, name),
        "CREATE INDEX flatbed_deliveries_head ON " + dialect.sharedName(NAME) + " (head)");
  }

  public List<LedgerEntry> earlier(String table, List<String> heads) throws SQLException {
    return heads.isEmpty()
        ? List.of()
        : entries(
            table, "head IN (" + repeated("CAST(? AS varchar(16))", heads.size()) + ")", heads);
  }

  public List<LedgerEntry> headless(String table, String file) throws SQLException {
    return entries(table, "head = '' AND file_name = ?", List.of(fitted(file)));
  }

  public List<String> later(String table, String delivery) throws SQLException {
    return select(
        "DISTINCT delivery",
        "delivery > " + ID + " AND table_name = ? AND records > 0",
        List.of(delivery, fitted(table)),
        row -> row.getString(1));
  }

  /** Those of these deliveries that committed. */
  Set<String> committed(List<String> deliveries) throws SQLException {
    Set<String> found = new HashSet<>();
    for (int from = 0; from < deliveries.size(); from += IDS_AT_ONCE) {
      List<String> some = deliveries.subList(from, Math.min(from + IDS_AT_ONCE, deliveries.size()));
      found.addAll(
          select(
              "delivery",
              "delivery IN (%s) AND part = 0 AND state = '%s'"
                  .formatted(repeated(ID, some.size()), COMMITTED),
              some,
              row -> row.getString(1)));
    }
    return found;
  }

  /**
   * Inserts more of a delivery's rows, and tells whether their claims were free. If not, all is
   * rolled back.
   */
  public boolean insert(List<LedgerEntry> entries) throws SQLException {
    String sql =
        "INSERT INTO "
            + written
            + " (delivery, part, format_version, state, claim, pipeline, table_name, file_name,"
            + " file_size, digest, head, variant) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)";
    for (LedgerEntry entry : entries) {
      Optional<SQLException> refusal =
          refusalOf(
              sql,
              entry.delivery(),
              parts++,
              FORMAT_VERSION,
              COMMITTED,
              entry.claim(),
              fitted(entry.pipeline()),
              fitted(entry.table()),
              fitted(entry.file()),
              entry.size(),
              entry.digest(),
              entry.head(),
              entry.variant());
      if (refusal.isPresent()) {
        requireHolder(entry.claim(), refusal.get());
        return false;
      }
    }
    return true;
  }

  /** Records how much a delivery loads. One that loads nothing gives its claims up. */
  public void count(String delivery, long records) throws SQLException {
    String release = records == 0 ? ", claim = CONCAT(delivery, '/', part)" : "";
    if (update(
            "UPDATE " + written + " SET records = ?" + release + " WHERE delivery = " + ID,
            records,
            delivery)
        != parts) {
      throw new SQLException(
          "the transaction has ended early; SQL in before, after or a trigger must not roll it"
              + " back");
    }
  }

  /** Tells whether a delivery committed; if not, takes its id so that it never can. */
  boolean settle(String delivery) throws SQLException {
    String sql =
        "INSERT INTO "
            + written
            + " (delivery, part, format_version, state, claim) VALUES (?, 0, ?, ?, ?)";
    Optional<SQLException> refusal = refusalOf(sql, delivery, FORMAT_VERSION, ABORTED, delivery);
    List<String> states =
        select(
            "state",
            "delivery = " + ID + " AND part = 0",
            List.of(delivery),
            row -> row.getString(1));
    if (states.isEmpty() && refusal.isPresent()) {
      throw refusal.get();
    }
    if (refusal.isEmpty() && !states.contains(COMMITTED)) {
      session.commit();
    }
    return states.contains(COMMITTED);
  }

  /**
   * Only a delivery that holds the claim, and loaded, makes a refusal mean that this one is a
   * duplicate.
   */
  private void requireHolder(String claim, SQLException refusal) throws SQLException {
    record Holder(String delivery, boolean counted) {}
    List<Holder> holders =
        select(
            "delivery, records",
            "claim = CAST(? AS varchar(64))",
            List.of(claim),
            row -> new Holder(row.getString(1), row.getString(2) != null));
    if (holders.isEmpty()) {
      throw refusal;
    }
    if (!holders.get(0).counted()) {
      throw new SQLException(
          "SQL in before, after or a trigger committed delivery "
              + holders.get(0).delivery()
              + " of this file part-way; check the tables, and then run with --force");
    }
  }

  /** Inserts a row, or rolls all back and gives the constraint's refusal. */
  private Optional<SQLException> refusalOf(String insert, Object... values) throws SQLException {
    SQLException refusal;
    try {
      if (update(insert, values) > 0) {
        return Optional.empty();
      }
      refusal = new SQLException("the ledger " + written + " drops the rows that it is given");
    } catch (SQLException e) {
      if (!requireNonNullElse(e.getSQLState(), "").startsWith("23")) {
        throw e;
      }
      refusal = e;
    }
    session.connection().rollback();
    return Optional.of(refusal);
  }

  private List<LedgerEntry> entries(String table, String condition, List<String> values)
      throws SQLException {
    return select(
        "delivery, pipeline, table_name, file_name, claim, file_size, digest, head, variant,"
            + " format_version",
        condition + " AND table_name = ? AND records > 0 ORDER BY delivery",
        Stream.concat(values.stream(), Stream.of(fitted(table))).toList(),
        LedgerTable::entry);
  }

  private static LedgerEntry entry(ResultSet row) throws SQLException {
    if (row.getInt(10) > FORMAT_VERSION) {
      throw new SQLException(
          "delivery "
              + row.getString(1)
              + " was loaded by a later release of Flatbed; run that one");
    }
    return new LedgerEntry(
        row.getString(1),
        row.getString(2),
        row.getString(3),
        row.getString(4),
        row.getString(5),
        row.getLong(6),
        row.getString(7),
        row.getString(8),
        row.getString(9));
  }

  private <T> List<T> select(
      String columns, String condition, List<String> values, Queries.RowMapper<T> mapper)
      throws SQLException {
    List<T> rows = new ArrayList<>();
    for (String table : tables) {
      String sql =
          "SELECT "
              + columns
              + " FROM "
              + table
              + session.dialect().skipUncommittedHint()
              + " WHERE "
              + condition;
      rows.addAll(Queries.list(session.connection(), sql, values, mapper));
    }
    return rows;
  }

  private int update(String sql, Object... values) throws SQLException {
    try (PreparedStatement statement = session.connection().prepareStatement(sql)) {
      for (int index = 0; index < values.length; index++) {
        statement.setObject(index + 1, values[index]);
      }
      return statement.executeUpdate();
    }
  }

  private static String repeated(String parameter, int times) {
    return String.join(", ", Collections.nCopies(times, parameter));
  }

  /** Of a name that is too long, the end tells most. */
  private static String fitted(String name) {
    return name.substring(Math.max(0, name.length() - LONGEST_NAME));
  }
}
