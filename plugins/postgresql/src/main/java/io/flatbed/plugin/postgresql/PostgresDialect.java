package io.flatbed.plugin.postgresql;

import static io.flatbed.api.data.Type.Kind.BOOLEAN;
import static io.flatbed.api.data.Type.Kind.DATE;
import static io.flatbed.api.data.Type.Kind.DECIMAL;
import static io.flatbed.api.data.Type.Kind.INTEGER;
import static io.flatbed.api.data.Type.Kind.TEXT;
import static io.flatbed.api.data.Type.Kind.TIMESTAMP;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.flatbed.api.Environment;
import io.flatbed.api.Step;
import io.flatbed.api.data.Cells;
import io.flatbed.api.data.Type;
import io.flatbed.plugin.database.spi.ColumnType;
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
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Properties;
import java.util.Set;
import java.util.regex.Pattern;
import javax.sql.DataSource;
import org.postgresql.Driver;
import org.postgresql.PGProperty;
import org.postgresql.ds.PGSimpleDataSource;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;

@Step(name = "postgresql", doc = "PostgreSQL 12 and later, loaded through COPY.")
public record PostgresDialect() implements Dialect {
  private static final int LONGEST_NAME_BYTES = 63;
  private static final String GUARD = "flatbed_guard";

  /** Connection, rollback, resource, lock, operator, system and internal errors. */
  private static final Pattern SERVERS_OWN_STATE = Pattern.compile("08|40|53|55P03|57|58|XX");

  private static final Set<String> FULL_OR_STARTING = Set.of("53300", "57P03");

  /** A prepared statement or work table that is missing, or there already. */
  private static final Pattern SHARED_SESSION =
      Pattern.compile("42P05|26000|(42P01|42P07|3F000) .*(pg_temp|flatbed_(\\d|lookup|raw))");

  @Override
  public DataSource dataSource(Database database, Environment environment) {
    PGSimpleDataSource source = new PGSimpleDataSource();
    source.setApplicationName("Flatbed");
    source.setSocketTimeout((int) database.timeout().toSeconds());
    source.setTcpKeepAlive(true);
    source.setURL(requireNonNull(database.url()).reveal());
    if (database.user() != null) {
      source.setUser(database.user());
    }
    if (database.password() != null) {
      source.setPassword(database.password().reveal());
    }
    return source;
  }

  @Override
  public String address(Database database) throws SQLException {
    Properties url = Driver.parseURL(requireNonNull(database.url()).reveal(), null);
    if (url == null) {
      throw new SQLException("not a URL of PostgreSQL");
    }
    String name =
        requireNonNullElse(
            PGProperty.PG_DBNAME.getOrNull(url), requireNonNullElse(database.user(), ""));
    return "postgresql://%s:%s/%s"
        .formatted(
            PGProperty.PG_HOST.getOrDefault(url), PGProperty.PG_PORT.getOrDefault(url), name);
  }

  /**
   * A file is archived once its commit returns, so that commit must be on the server's disk. Nobody
   * reads notices, and too many would block a COPY. Whoever has waited for a lock must see what its
   * holder committed.
   */
  @Override
  public String sessionSetUp(Database database) {
    return "SET default_transaction_isolation = 'read committed'; SET lock_timeout = %d; SET client_min_messages = error; SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'"
        .formatted(database.lockTimeout().toMillis());
  }

  @Override
  public Duration loginTimeout(Database database) {
    Properties url = Driver.parseURL(requireNonNull(database.url()).reveal(), null);
    String seconds = url == null ? "" : url.getProperty(PGProperty.LOGIN_TIMEOUT.getName(), "");
    return seconds.matches("[1-9]\\d{0,5}")
        ? Duration.ofSeconds(Long.parseLong(seconds))
        : Database.LOGIN_TIMEOUT;
  }

  @Override
  public String serverSession(Connection connection) throws SQLException {
    return Queries.list(connection, "SELECT pg_backend_pid()", List.of(), row -> row.getString(1))
        .get(0);
  }

  @Override
  public Fault fault(SQLException error) {
    ServerErrorMessage server =
        error instanceof PSQLException own ? own.getServerErrorMessage() : null;
    String state = requireNonNullElse(error.getSQLState(), "");
    if (server != null && "exec_stmt_raise".equals(server.getRoutine())) {
      return SERVERS_OWN_STATE.matcher(state).lookingAt()
              || Fault.isRaisedAgain(String.valueOf(server.getMessage()))
          ? Fault.OTHER
          : Fault.RAISED;
    }
    // A policy's refusal has the same state as a missing privilege.
    if (server != null && "ExecWithCheckOptions".equals(server.getRoutine())) {
      return Fault.REFUSED;
    }
    return FULL_OR_STARTING.contains(state) ? Fault.BUSY : Dialect.super.fault(error);
  }

  @Override
  public String message(SQLException error) {
    ServerErrorMessage server =
        error instanceof PSQLException own ? own.getServerErrorMessage() : null;
    if (server == null) {
      return Dialect.super.message(error);
    }
    String words = String.valueOf(server.getMessage());
    if (words.contains(GUARD)) {
      return "the SQL tried to commit the delivery's transaction, which is rolled back instead;"
          + " take out its COMMIT or END";
    }
    boolean shared = SHARED_SESSION.matcher(error.getSQLState() + " " + words).lookingAt();
    return Dialect.super.message(
        new SQLException(
            words
                + (server.getDetail() == null ? "" : " (" + server.getDetail() + ")")
                + (shared ? Database.POOLER_HINT : "")));
  }

  @Override
  public String fold(String name) {
    return name.matches("\\w+") ? name.toLowerCase(Locale.ROOT) : name;
  }

  @Override
  public boolean holdsName(String name) {
    return name.getBytes(UTF_8).length <= LONGEST_NAME_BYTES && name.indexOf('\0') < 0;
  }

  @Override
  public Optional<Table> describe(Connection connection, TableName name) throws SQLException {
    return new PostgresCatalog(connection, this).describe(name);
  }

  @Override
  public List<String> findInEverySchema(Connection connection, String table) throws SQLException {
    return new PostgresCatalog(connection, this).findInEverySchema(table);
  }

  @Override
  public String declare(Type type, boolean indexed) {
    return switch (type.kind()) {
      case TEXT -> type.size() == 0 ? "text" : "varchar(" + type.size() + ")";
      case INTEGER -> "bigint";
      case FLOAT -> "double precision";
      case DECIMAL, BOOLEAN, DATE, TIME, TIMESTAMP, TIMESTAMPTZ -> type.toString();
    };
  }

  @Override
  public String workName(String name) {
    return "pg_temp." + name;
  }

  @Override
  public List<String> create(WorkTable table) {
    return List.of("CREATE TEMPORARY TABLE " + table.name() + " (" + table.definitions() + ")");
  }

  /** Autovacuum cannot see a temporary table, and without statistics the planner loops over it. */
  @Override
  public List<String> afterFilling(String workName) {
    return List.of("ANALYZE " + workName);
  }

  @Override
  public List<String> beforeSearching(String workName, String column) {
    return List.of("CREATE INDEX ON " + workName + " (" + column + ")");
  }

  @Override
  public String clear(String workName) {
    return "TRUNCATE TABLE " + workName;
  }

  /**
   * The planner takes each page for a read from disk, and so would scan a million rows for each
   * batch.
   */
  @Override
  public List<String> favourIndexes(boolean begins) {
    return List.of(
        begins
            ? "SET LOCAL random_page_cost = 0.01; SET LOCAL enable_mergejoin = off"
            : "SET LOCAL random_page_cost TO DEFAULT; SET LOCAL enable_mergejoin TO DEFAULT");
  }

  @Override
  public List<Cells> pack(List<TableColumn> columns, List<Cells> batch) {
    return List.of(BinaryRows.of(columns, batch));
  }

  @Override
  public void load(
      Connection connection, String table, List<TableColumn> columns, Iterator<List<Cells>> rows)
      throws SQLException {
    String names = columns.stream().map(column -> quote(column.name())).collect(joining(", "));
    BinaryCopy.into(table + " (" + names + ")", rows, connection);
  }

  /**
   * IS NOT DISTINCT FROM can only be joined row by row; arrays compare nulls as equal, and hash.
   * Arrays must be of one type, and COALESCE takes a domain to its base.
   */
  @Override
  public String sameOrBothNull(String left, String right) {
    return "ARRAY[COALESCE(" + left + ", NULL)] = ARRAY[" + right + "]";
  }

  @Override
  public String differ(String left, String right, ColumnType type) {
    return Dialect.super.differ(
        left + (type.staged().contains(" COLLATE ") ? " COLLATE \"C\"" : ""), right, type);
  }

  @Override
  public List<String> lock(String name) {
    return List.of(
        "SET LOCAL idle_in_transaction_session_timeout = 0; SELECT"
            + " pg_advisory_xact_lock(hashtext('flatbed'), hashtext("
            + literal(name)
            + "))");
  }

  /** A sequence does not notice given values, and would later hand them out again. */
  @Override
  public void advanceIdentity(Connection connection, Table table, TableColumn identity)
      throws SQLException {
    Queries.list(
        connection,
        "SELECT setval(q, GREATEST(nextval(q), (SELECT MAX(%s) FROM %s))) FROM pg_get_serial_sequence(?, ?) AS q"
            .formatted(quote(identity.name()), table.sql()),
        List.of(table.sql(), identity.name()),
        row -> true);
  }

  @Override
  public OptionalLong rowsWritten(Connection connection) throws SQLException {
    List<Long> counted =
        Queries.list(
            connection,
            "SELECT SUM(n_tup_ins + n_tup_upd) FROM pg_stat_xact_user_tables HAVING"
                + " current_setting('track_counts')::boolean",
            List.of(),
            row -> row.getLong(1));
    return counted.stream().mapToLong(Long::longValue).findFirst();
  }

  @Override
  public String update(Update update) {
    return "UPDATE "
        + update.table()
        + " AS t SET "
        + update.assignments()
        + " FROM "
        + update.from()
        + " WHERE "
        + update.condition();
  }

  @Override
  public List<String> checkConstraintsNow() {
    return List.of("SET CONSTRAINTS ALL IMMEDIATE");
  }

  /** The driver splits a script itself, and knows all of PostgreSQL's ways to quote. */
  @Override
  public List<String> split(String script) {
    return List.of(script);
  }

  /** The END of a function's body is not that of the transaction. */
  @Override
  public boolean endsTransaction(String statement) {
    String code =
        SqlText.masked(statement).replaceAll("(?is)\\bBEGIN\\s+ATOMIC\\b.*?;\\s*END\\b", "");
    return Dialect.super.endsTransaction(statement)
        || SqlText.splitAtSemicolons(code).stream()
            .anyMatch(one -> one.matches("(?is)(END|ABORT|PREPARE\\s+TRANSACTION)\\b.*"));
  }

  @Override
  public List<String> restoreSettings(Database database) {
    return List.of(sessionSetUp(database));
  }

  /**
   * A cursor WITH HOLD is read when its transaction commits, and this one cannot be. A rollback
   * drops it.
   */
  @Override
  public List<String> guardTransaction() {
    return List.of(
        "DECLARE %s CURSOR WITH HOLD FOR SELECT CAST('%s' || random() AS int)"
            .formatted(GUARD, GUARD));
  }

  @Override
  public List<String> unguardTransaction() {
    return List.of("CLOSE " + GUARD);
  }

  @Override
  public void bind(PreparedStatement statement, int index, String text) throws SQLException {
    statement.setObject(index, text, Types.OTHER);
  }

  @Override
  public Optional<Type> resultType(String typeName) {
    return switch (typeName) {
      case "timestamptz" -> Optional.of(Type.of(Type.Kind.TIMESTAMPTZ));
      case "money", "timetz", "bit" -> Optional.of(Type.TEXT);
      default -> Optional.empty();
    };
  }

  @Override
  public String rowsUpTo(long most, String from) {
    return Dialect.super.rowsUpTo(most, from) + " LIMIT " + most;
  }

  private static String literal(String text) {
    return "E'" + text.replace("\\", "\\\\").replace("'", "''") + "'";
  }

  /** A view's rows are its tables', and a partition's are also those of the tables above it. */
  @Override
  public List<String> lock(Table table) {
    return List.of(
        """
        SET LOCAL idle_in_transaction_session_timeout = 0;
        WITH RECURSIVE base (oid) AS (SELECT CAST(CAST(%s AS regclass) AS oid)
          UNION SELECT d.refobjid FROM base b JOIN pg_rewrite r ON r.ev_class = b.oid
            JOIN pg_depend d ON d.classid = CAST('pg_rewrite' AS regclass) AND d.objid = r.oid
              AND d.refclassid = CAST('pg_class' AS regclass))
        SELECT CASE WHEN own THEN pg_advisory_xact_lock(hashtext('flatbed table'), CAST(oid AS int))
          ELSE pg_advisory_xact_lock_shared(hashtext('flatbed table'), CAST(oid AS int)) END
        FROM (SELECT oid, true AS own FROM base
          UNION SELECT CAST(a.relid AS oid), false FROM base b, pg_partition_ancestors(b.oid) a WHERE a.relid <> b.oid
          ORDER BY 1, 2 DESC) locks\
        """
            .formatted(literal(table.sql())));
  }
}
