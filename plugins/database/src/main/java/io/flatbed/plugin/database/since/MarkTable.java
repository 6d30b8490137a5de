package io.flatbed.plugin.database.since;

import io.flatbed.api.data.Type;
import io.flatbed.api.problem.FailedException;
import io.flatbed.plugin.database.spi.Dialect;
import io.flatbed.plugin.database.spi.Queries;
import io.flatbed.plugin.database.spi.session.Session;
import java.io.IOException;
import java.math.BigDecimal;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;

/**
 * The table of marks. A pipeline's first row is its {@link Mark}, and its others hold the lines of
 * {@link SentRows}.
 */
final class MarkTable {
  static final String NAME = "flatbed_marks";
  private static final int FORMAT_VERSION = 2;
  private static final int LINES_IN_A_ROW = 1000;

  /** Takes a line. */
  interface LineReader {
    void take(String line) throws IOException;
  }

  private final Session session;
  private final String table;
  private final String pipeline;

  private MarkTable(Session session, String table, String pipeline) {
    this.session = session;
    this.table = table;
    this.pipeline = pipeline;
  }

  static Optional<MarkTable> find(Session session, String pipeline) throws SQLException {
    return session.dialect().findInEverySchema(session.connection(), NAME).stream()
        .findFirst()
        .map(table -> new MarkTable(session, table, pipeline));
  }

  /** Making it commits. */
  static MarkTable createIfMissing(Session session, String pipeline) throws SQLException {
    Optional<MarkTable> found = find(session, pipeline);
    return found.isPresent()
        ? found.get()
        : new MarkTable(
            session,
            session
                .createIfMissing(
                    session.dialect().sharedName(NAME), List.of(definition(session.dialect())))
                .sql(),
            pipeline);
  }

  static String definition(Dialect dialect) {
    String name = dialect.declare(Type.text(400), true);
    return "CREATE TABLE %s (pipeline %s NOT NULL, part int NOT NULL, format_version int NOT NULL, delivery varchar(40) NULL, since_column %s NULL, mark %s NULL, query_digests varchar(120) NULL, sent %s NOT NULL, PRIMARY KEY (pipeline, part))"
        .formatted(
            dialect.quote(dialect.sharedName(NAME)),
            name,
            name,
            name,
            dialect.declare(Type.TEXT, false));
  }

  Optional<Mark> read() throws SQLException {
    return Queries.list(
            session.connection(),
            "SELECT delivery, since_column, mark, sent, format_version, query_digests FROM "
                + table
                + " WHERE pipeline = ? AND part = 0",
            List.of(pipeline),
            row -> {
              if (row.getInt(5) > FORMAT_VERSION) {
                throw new FailedException(
                    "the mark in "
                        + NAME
                        + " was written by a later release of Flatbed; run that one");
              }
              return new Mark(
                  row.getString(1),
                  row.getString(2),
                  row.getString(3),
                  new BigDecimal(row.getString(4)),
                  QueryDigests.parse(row.getString(6)));
            })
        .stream()
        .findFirst();
  }

  void readSent(LineReader reader) throws SQLException, IOException {
    try (PreparedStatement query =
        session
            .connection()
            .prepareStatement("SELECT sent FROM " + table + " WHERE pipeline = ? AND part > 0")) {
      query.setString(1, pipeline);
      query.setFetchSize(16);
      try (ResultSet rows = query.executeQuery()) {
        while (rows.next()) {
          for (String line : rows.getString(1).lines().toList()) {
            reader.take(line);
          }
        }
      }
    }
  }

  /**
   * Takes the place of the mark that was read, and fails if another has meanwhile. It does not
   * commit.
   */
  void replace(Optional<Mark> read, Mark mark, Iterator<String> sent) throws SQLException {
    if (read.isPresent()
        && change(
                "DELETE FROM " + table + " WHERE pipeline = ? AND part = 0 AND delivery = ?",
                pipeline,
                read.get().delivery())
            != 1) {
      throw new SQLException("another host or an operator has moved the mark meanwhile; run again");
    }
    String insert =
        "INSERT INTO "
            + table
            + " (pipeline, part, format_version, %s) VALUES (?, %d, "
            + FORMAT_VERSION
            + ", %s)";
    change(
        insert.formatted("delivery, since_column, mark, query_digests, sent", 0, "?, ?, ?, ?, ?"),
        pipeline,
        mark.delivery(),
        mark.column(),
        mark.value(),
        mark.query().stored(),
        mark.floor().toPlainString());
    change("DELETE FROM " + table + " WHERE pipeline = ? AND part > 0", pipeline);
    for (int part = 1; sent.hasNext(); part++) {
      StringJoiner lines = new StringJoiner("\n");
      for (int count = 0; count < LINES_IN_A_ROW && sent.hasNext(); count++) {
        lines.add(sent.next());
      }
      change(insert.formatted("sent", part, "?"), pipeline, lines.toString());
    }
  }

  private int change(String sql, String... values) throws SQLException {
    try (PreparedStatement statement = session.connection().prepareStatement(sql)) {
      for (int index = 0; index < values.length; index++) {
        statement.setString(index + 1, values[index]);
      }
      return statement.executeUpdate();
    }
  }
}
