package io.flatbed.plugin.h2;

import static io.flatbed.api.data.Type.Kind.BOOLEAN;
import static io.flatbed.api.data.Type.Kind.DATE;
import static io.flatbed.api.data.Type.Kind.DECIMAL;
import static io.flatbed.api.data.Type.Kind.INTEGER;
import static io.flatbed.api.data.Type.Kind.TEXT;
import static io.flatbed.api.data.Type.Kind.TIMESTAMP;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.flatbed.api.Environment;
import io.flatbed.api.Step;
import io.flatbed.api.data.Cells;
import io.flatbed.api.data.Type;
import io.flatbed.api.problem.PipelineException;
import io.flatbed.plugin.database.spi.Database;
import io.flatbed.plugin.database.spi.Dialect;
import io.flatbed.plugin.database.spi.Fault;
import io.flatbed.plugin.database.spi.Queries;
import io.flatbed.plugin.database.spi.SqlText;
import io.flatbed.plugin.database.spi.Table;
import io.flatbed.plugin.database.spi.TableColumn;
import io.flatbed.plugin.database.spi.TableName;
import io.flatbed.plugin.database.spi.Update;
import io.flatbed.plugin.database.spi.WorkTable;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import javax.sql.DataSource;
import org.h2.api.ErrorCode;
import org.h2.engine.Constants;
import org.h2.jdbc.JdbcException;
import org.h2.jdbcx.JdbcDataSource;
import org.h2.store.fs.FileUtils;

@Step(name = "h2", doc = "H2, the embedded database that a pipeline uses unless it names another.")
public record H2Dialect() implements Dialect {
  private static final int LONGEST_NAME = 256;
  private static final String LOCKS = "PUBLIC.flatbed_locks";

  /**
   * H2 has three ways to lose commits in a crash: its write delay, compacting in place on closing,
   * and reusing space. Recovery looks for the last commit at the file's end, and where the one
   * before it predicted; one that went into a gap freed since then is on the disk, but never found.
   */
  private static final List<String> SAFE_SETTINGS =
      List.of(
          "WRITE_DELAY=0",
          "MAX_COMPACT_TIME=0",
          "REUSE_SPACE=FALSE",
          "DB_CLOSE_ON_EXIT=FALSE",
          "TRACE_LEVEL_FILE=0");

  /** With these settings the file is not Flatbed's alone, or H2 needs a key to copy it. */
  private static final Pattern UNMANAGED =
      Pattern.compile("(?i);\\s*(AUTO_SERVER|CIPHER|ACCESS_MODE_DATA)\\s*=");

  private static final Pattern LOCAL_FILE =
      Pattern.compile("jdbc:h2:(?:file:)?((?:[A-Za-z]:|[/\\\\.~])[^;]+)");

  private static final String ANY_CASE = "CASE_INSENSITIVE_IDENTIFIERS";

  private static final String EMBEDDED_SETTINGS =
      ";DATABASE_TO_UPPER=FALSE;NON_KEYWORDS=VALUE,YEAR,MONTH,DAY,HOUR,MINUTE,SECOND";

  @Override
  public DataSource dataSource(Database database, Environment environment) throws IOException {
    String url = database.url() == null ? embeddedUrl(environment) : database.url().reveal();
    for (String setting : SAFE_SETTINGS) {
      url +=
          url.toUpperCase(Locale.ROOT).contains(setting.substring(0, setting.indexOf('=')))
              ? ""
              : ";" + setting;
    }
    // Flatbed quotes the names that it makes, which plain SQL would otherwise not find.
    url += url.toUpperCase(Locale.ROOT).contains(ANY_CASE) ? "" : ";" + ANY_CASE + "=TRUE";
    JdbcDataSource source = new JdbcDataSource();
    source.setURL(url);
    source.setUser(requireNonNullElse(database.user(), ""));
    source.setPassword(database.password() == null ? "" : database.password().reveal());
    Optional<Path> file = UNMANAGED.matcher(url).find() ? Optional.empty() : file(url);
    return file.isPresent() ? new FileSource(source, DatabaseFile.at(file.get())) : source;
  }

  private static Optional<Path> file(String url) {
    Matcher local = LOCAL_FILE.matcher(url);
    return local.lookingAt()
        ? Optional.of(Path.of(FileUtils.toRealPath(local.group(1) + Constants.SUFFIX_MV_FILE)))
        : Optional.empty();
  }

  private static String embeddedUrl(Environment environment) throws IOException {
    String file = environment.stateFolder().resolve("database").toString();
    if (file.contains(";")) {
      throw new PipelineException(
          "the embedded database cannot live in a folder whose path has a semicolon; rename the"
              + " folder");
    }
    return "jdbc:h2:file:" + file + EMBEDDED_SETTINGS;
  }

  @Override
  public String sessionSetUp(Database database) {
    return "SET LOCK_TIMEOUT %d; CREATE MEMORY GLOBAL TEMPORARY TABLE IF NOT EXISTS %s (name varchar PRIMARY KEY)"
        .formatted(database.lockTimeout().toMillis(), LOCKS);
  }

  @Override
  public String address(Database database) throws SQLException {
    if (database.url() == null) {
      return "h2:.flatbed/database";
    }
    Optional<Path> file = file(database.url().reveal());
    return file.isPresent()
        ? "h2:file:" + file.get().toString().replace(Constants.SUFFIX_MV_FILE, "")
        : Dialect.super.address(database);
  }

  /** H2 has no named locks, but a row is locked until its transaction ends. */
  @Override
  public List<String> lock(String name) {
    return List.of("MERGE INTO " + LOCKS + " KEY (name) VALUES (" + SqlText.literal(name) + ")");
  }

  @Override
  public List<String> findInEverySchema(Connection connection, String table) throws SQLException {
    return new H2Catalog(connection, this).findInEverySchema(table);
  }

  @Override
  public Fault fault(SQLException error) {
    return error.getErrorCode() == ErrorCode.DATABASE_ALREADY_OPEN_1
        ? Fault.BUSY
        : Dialect.super.fault(error);
  }

  @Override
  public String message(SQLException error) {
    if (fault(error) == Fault.BUSY) {
      return "another process has had the embedded database open for longer than lock-timeout; try"
          + " again when it ends";
    }
    return Dialect.super.message(
        error instanceof JdbcException h2 ? new SQLException(h2.getOriginalMessage()) : error);
  }

  @Override
  public boolean holdsName(String name) {
    return name.length() <= LONGEST_NAME;
  }

  @Override
  public Optional<Table> describe(Connection connection, TableName name) throws SQLException {
    return new H2Catalog(connection, this).describe(name);
  }

  @Override
  public String declare(Type type, boolean indexed) {
    return switch (type.kind()) {
      case TEXT -> type.size() == 0 ? "varchar" : "varchar(" + type.size() + ")";
      case INTEGER -> "bigint";
      case DECIMAL -> type.size() == 0 ? "decfloat" : type.toString();
      case FLOAT -> "double precision";
      case BOOLEAN, DATE -> type.toString();
      case TIME, TIMESTAMP -> type + "(9)";
      case TIMESTAMPTZ -> "timestamp(9) with time zone";
    };
  }

  /** H2 joins only through indexes, and cannot add one inside a transaction, so all come now. */
  @Override
  public List<String> create(WorkTable table) {
    List<String> statements = new ArrayList<>();
    String number = table.columns().get(0).name();
    String create = "CREATE CACHED LOCAL TEMPORARY TABLE " + table.name() + " (";
    // A bigint primary key is the row's own id, and costs no second index.
    statements.addAll(
        table.unique()
            ? List.of(create + table.definitions().replaceFirst(" NULL", " PRIMARY KEY") + ")")
            : List.of(
                create + table.definitions() + ")",
                "CREATE INDEX ON " + table.name() + " (" + number + ")"));
    table
        .searches()
        .forEach(
            search ->
                statements.add(
                    "CREATE INDEX ON " + table.name() + " (" + String.join(", ", search) + ")"));
    return statements;
  }

  @Override
  public void load(
      Connection connection, String table, List<TableColumn> columns, Iterator<List<Cells>> rows)
      throws SQLException {
    // A work table is made with bare names, which H2 may have stored in capitals.
    boolean quoted = table.startsWith("\"");
    String sql =
        "INSERT INTO %s (%s) VALUES (%s)"
            .formatted(
                table,
                columns.stream()
                    .map(column -> quoted ? quote(column.name()) : column.name())
                    .collect(joining(", ")),
                String.join(", ", Collections.nCopies(columns.size(), "?")));
    try (PreparedStatement insert = connection.prepareStatement(sql)) {
      while (rows.hasNext()) {
        List<Cells> batch = rows.next();
        for (int row = 0; row < batch.get(0).size(); row++) {
          for (int column = 0; column < batch.size(); column++) {
            insert.setString(column + 1, batch.get(column).textOrNull(row));
          }
          insert.executeUpdate();
        }
      }
    }
  }

  /** Unlike all else that alters a table, this commits nothing. */
  @Override
  public void advanceIdentity(Connection connection, Table table, TableColumn identity)
      throws SQLException {
    String name = quote(identity.name());
    List<Long> next =
        Queries.list(
            connection,
            """
            SELECT highest + 1 FROM (SELECT CAST(MAX(%s) AS bigint) AS highest FROM %s), INFORMATION_SCHEMA.COLUMNS
            WHERE QUOTE_IDENT(TABLE_SCHEMA) || '.' || QUOTE_IDENT(TABLE_NAME) = ? AND COLUMN_NAME = ?
            AND IDENTITY_INCREMENT > 0 AND highest >= IDENTITY_BASE AND highest < IDENTITY_MAXIMUM\
            """
                .formatted(name, table.sql()),
            List.of(table.sql(), identity.name()),
            row -> row.getLong(1));
    for (long value : next) {
      try (Statement restart = connection.createStatement()) {
        restart.execute(
            "ALTER TABLE " + table.sql() + " ALTER COLUMN " + name + " RESTART WITH " + value);
      }
    }
  }

  /** Joining first lets H2 use whichever side has an index; the table's key may have none. */
  @Override
  public String update(Update update) {
    List<String> columns = List.copyOf(update.values().keySet());
    String values =
        IntStream.range(0, columns.size())
            .mapToObj(i -> update.values().get(columns.get(i)) + " AS v" + i)
            .collect(joining(", "));
    String assignments =
        IntStream.range(0, columns.size())
            .mapToObj(i -> columns.get(i) + " = u.v" + i)
            .collect(joining(", "));
    return "MERGE INTO %s AS m USING (SELECT t._ROWID_ AS row_id, %s FROM %s INNER JOIN %s AS t ON %s) AS u ON m._ROWID_ = u.row_id WHEN MATCHED THEN UPDATE SET %s"
        .formatted(
            update.table(), values, update.from(), update.table(), update.condition(), assignments);
  }

  /** H2 commits before any statement that defines something, TRUNCATE included. */
  @Override
  public boolean endsTransaction(String statement) {
    return !SqlText.masked(statement)
        .matches("(?is)[\\s(]*(SELECT|INSERT|UPDATE|DELETE|MERGE|CALL|WITH|VALUES|SET\\s+@)\\b.*");
  }

  @Override
  public List<String> afterCommit() {
    return List.of("CHECKPOINT SYNC");
  }

  @Override
  public Optional<Type> resultType(String typeName) {
    return typeName.equals("DECFLOAT") ? Optional.of(Type.of(Type.Kind.DECIMAL)) : Optional.empty();
  }
}
