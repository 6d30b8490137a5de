package io.flatbed.plugin.sqlserver;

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
import static java.util.stream.Collectors.toMap;

import com.microsoft.sqlserver.jdbc.SQLServerDataSource;
import com.microsoft.sqlserver.jdbc.SQLServerDriver;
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
import java.sql.SQLException;
import java.sql.Savepoint;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.sql.DataSource;

/**
 * Rows always go to a temporary table whose types are exactly those sent, and from there by
 * ordinary statements. The server thus never converts in a bulk copy, and applies defaults,
 * constraints and triggers as it does for any INSERT.
 */
@Step(
    name = "sqlserver",
    doc = "SQL Server 2012 and later, and Azure SQL, loaded through bulk copy.")
public record SqlServerDialect() implements Dialect {
  private static final int LONGEST_NAME = 128;
  private static final String GUARD = "flatbed transaction";
  private static final int LONGEST_BOUNDED_TEXT = 4000;
  private static final int LONGEST_INDEXED_TEXT = 400;
  private static final Pattern GO = Pattern.compile("(?im)^\\h*GO\\h*$");

  /**
   * Even off the page a value takes 26 of a row's 8,060 bytes, and a staged one may be there where
   * the table's is not.
   */
  private static final int MOST_WORK_COLUMNS = 250;

  @Override
  public DataSource dataSource(Database database, Environment environment) {
    SQLServerDataSource source = new SQLServerDataSource();
    source.setURL(requireNonNull(database.url()).reveal());
    source.setSocketTimeout((int) database.timeout().toMillis());
    if (database.user() != null) {
      source.setUser(database.user());
    }
    if (database.password() != null) {
      source.setPassword(database.password().reveal());
    }
    return source;
  }

  /** Without a database's name, the login decides which it is. */
  @Override
  public String address(Database database) throws SQLException {
    Map<String, String> url = settingsOf(database);
    String instance = url.getOrDefault("instanceName", "");
    String name = url.getOrDefault("databaseName", "");
    return "sqlserver://"
        + url.getOrDefault("serverName", "").toLowerCase(Locale.ROOT)
        + (instance.isEmpty() ? ":" + url.get("portNumber") : "\\" + instance)
        + (name.isEmpty()
            ? ";user=" + requireNonNullElse(database.user(), url.getOrDefault("user", ""))
            : ";databaseName=" + name);
  }

  /** The URL as the driver reads it, with the defaults of what it leaves out. */
  private static Map<String, String> settingsOf(Database database) throws SQLException {
    return Stream.of(
            new SQLServerDriver().getPropertyInfo(requireNonNull(database.url()).reveal(), null))
        .filter(setting -> setting.value != null)
        .collect(
            toMap(setting -> setting.name, setting -> setting.value, (first, second) -> first));
  }

  /**
   * Without XACT_ABORT a failed statement may leave the rest to commit; without the warnings, text
   * is cut.
   */
  @Override
  public String sessionSetUp(Database database) {
    return "SET XACT_ABORT ON; SET ANSI_WARNINGS ON; SET NOCOUNT OFF; SET LOCK_TIMEOUT "
        + database.lockTimeout().toMillis();
  }

  @Override
  public Duration loginTimeout(Database database) throws SQLException {
    long seconds = Long.parseLong(settingsOf(database).getOrDefault("loginTimeout", "0"));
    return seconds > 0 ? Duration.ofSeconds(seconds) : Database.LOGIN_TIMEOUT;
  }

  @Override
  public Fault fault(SQLException error) {
    return SqlServerErrors.fault(error);
  }

  @Override
  public String message(SQLException error) {
    String message = Dialect.super.message(error);
    return message.contains("PKIX")
        ? "the server's certificate is not trusted; add trustStore=FILE to the url or, on a network"
            + " that you trust, trustServerCertificate=true"
        : message;
  }

  @Override
  public String quote(String name) {
    return "[" + name.replace("]", "]]") + "]";
  }

  @Override
  public boolean holdsName(String name) {
    return name.length() <= LONGEST_NAME && name.indexOf('\0') < 0;
  }

  @Override
  public Optional<Table> describe(Connection connection, TableName name) throws SQLException {
    return new SqlServerCatalog(connection, this).describe(name);
  }

  @Override
  public List<String> findInEverySchema(Connection connection, String table) throws SQLException {
    return new SqlServerCatalog(connection, this).findInEverySchema(table);
  }

  /**
   * A login cannot see a table that it has no right to, but it cannot make a second in the same
   * schema.
   */
  @Override
  public TableName sharedName(String table) {
    return TableName.parse("dbo." + table);
  }

  @Override
  public String declare(Type type, boolean indexed) {
    return switch (type.kind()) {
      case TEXT -> nvarchar(type.size() == 0 && indexed ? LONGEST_INDEXED_TEXT : type.size());
      case INTEGER -> "bigint";
      case DECIMAL -> type.size() == 0 ? "decimal(38,10)" : type.toString();
      case FLOAT, DATE, TIME -> type.toString();
      case BOOLEAN -> "bit";
      case TIMESTAMP -> "datetime2";
      case TIMESTAMPTZ -> "datetimeoffset";
    };
  }

  /** Unicode text of a length, or of any length for one that is not positive. */
  static String nvarchar(int length) {
    return length > 0 && length <= LONGEST_BOUNDED_TEXT
        ? "nvarchar(" + length + ")"
        : "nvarchar(max)";
  }

  @Override
  public int mostWorkColumns() {
    return MOST_WORK_COLUMNS;
  }

  @Override
  public String workName(String name) {
    return "#" + name;
  }

  @Override
  public List<String> create(WorkTable table) {
    return List.of("CREATE TABLE " + workName(table.name()) + " (" + table.definitions() + ")");
  }

  @Override
  public List<String> beforeSearching(String workName, String column) {
    return List.of("CREATE INDEX ix_" + column + " ON " + workName + " (" + column + ")");
  }

  @Override
  public String clear(String workName) {
    return "TRUNCATE TABLE " + workName;
  }

  @Override
  public void load(
      Connection connection, String table, List<TableColumn> columns, Iterator<List<Cells>> rows)
      throws SQLException {
    new BulkRows(columns, rows).copyInto(table, connection);
  }

  /** The optimizer knows this form, and hashes or seeks on it as on an equals sign. */
  @Override
  public String sameOrBothNull(String left, String right) {
    return "(%s = %s OR (%s IS NULL AND %s IS NULL))".formatted(left, right, left, right);
  }

  @Override
  public String differ(String left, String right, ColumnType type) {
    String unequal =
        type.staged().startsWith("nvarchar")
            ? "CAST(%s AS varbinary(max)) <> CAST(%s AS varbinary(max))".formatted(left, right)
            : left + " <> " + right;
    return "(%s OR (%s IS NULL AND %s IS NOT NULL) OR (%s IS NOT NULL AND %s IS NULL))"
        .formatted(unequal, left, right, left, right);
  }

  @Override
  public String holdHint() {
    return " WITH (UPDLOCK, HOLDLOCK)";
  }

  /** A lock's name may have only 255 characters. */
  @Override
  public List<String> lock(String name) {
    return List.of(getLock("flatbed " + UUID.nameUUIDFromBytes(name.getBytes(UTF_8)), "Exclusive"));
  }

  /**
   * Reading a table opens the implicit transaction that is to own the lock. A lock that is not
   * given is only a negative return code.
   */
  private static String getLock(String resource, String mode) {
    return """
    DECLARE @result int, @wait int = @@LOCK_TIMEOUT; SELECT @result = COUNT(*) FROM sys.schemas WHERE 1 = 0;
    EXEC @result = sp_getapplock @Resource = N'%s', @LockMode = '%s', @LockOwner = 'Transaction', @LockTimeout = @wait;
    IF @result < 0 RAISERROR ('Lock request time out period exceeded: another delivery has the table or the pipeline.', 16, 1)\
    """
        .formatted(resource, mode);
  }

  /** READPAST alone is refused where the database reads committed snapshots. */
  @Override
  public String skipUncommittedHint() {
    return " WITH (READPAST, READCOMMITTEDLOCK)";
  }

  @Override
  public List<String> insert(
      Table table, String columns, String query, List<TableColumn> identities) {
    String insert = "INSERT INTO " + table.sql() + " (" + columns + ") " + query;
    String allow = "SET IDENTITY_INSERT " + table.sql();
    return identities.isEmpty() ? List.of(insert) : List.of(allow + " ON", insert, allow + " OFF");
  }

  @Override
  public String update(Update update) {
    return "UPDATE t SET %s FROM %s INNER JOIN %s AS t ON %s"
            .formatted(update.assignments(), update.from(), update.table(), update.match())
        + (update.filter().isEmpty() ? "" : " WHERE " + String.join(" AND ", update.filter()));
  }

  @Override
  public String updateWhere(String table, String assignments, String condition) {
    return "UPDATE t SET " + assignments + " FROM " + table + " AS t WHERE " + condition;
  }

  /**
   * A view with an INSTEAD OF UPDATE trigger may not be joined (error 414), so subqueries find its
   * rows.
   */
  @Override
  public String updateIntercepted(Update update) {
    String row = " FROM " + update.from() + " WHERE " + update.condition();
    String assignments =
        update.values().entrySet().stream()
            .map(value -> value.getKey() + " = (SELECT " + value.getValue() + row + ")")
            .collect(joining(", "));
    return "UPDATE t SET "
        + assignments
        + " FROM "
        + update.table()
        + " AS t WHERE EXISTS (SELECT 1"
        + row
        + ")";
  }

  @Override
  public String delete(String table, String alias, String condition) {
    // Another replace may reach these rows through a view, and so hold a lock of another name.
    return "DELETE "
        + alias
        + " FROM "
        + table
        + " AS "
        + alias
        + holdHint()
        + " WHERE "
        + condition;
  }

  @Override
  public List<String> survivingRefusals() {
    return List.of("SET XACT_ABORT OFF");
  }

  @Override
  public void release(Connection connection, Savepoint savepoint) {
    // SQL Server's savepoints last until the transaction ends.
  }

  /** The driver's rollback would do nothing, and say nothing, once the transaction is gone. */
  @Override
  public boolean rollBackTo(Connection connection, Savepoint savepoint) throws SQLException {
    return depth(connection) > 0 && Dialect.super.rollBackTo(connection, savepoint);
  }

  /** The driver's commit would only take one off the count, and return as if all were well. */
  @Override
  public void requireOneTransaction(Connection connection) throws SQLException {
    if (depth(connection) > 1) {
      throw new SQLException(
          "a trigger or procedure has left a transaction open; give each BEGIN TRANSACTION its"
              + " COMMIT");
    }
  }

  /** How deep the transaction is; 0 if there is none, or it can only be rolled back. */
  private static int depth(Connection connection) throws SQLException {
    List<Integer> depth =
        Queries.list(
            connection,
            "SELECT @@TRANCOUNT, XACT_STATE()",
            List.of(),
            row -> row.getInt(2) == 1 ? row.getInt(1) : 0);
    if (depth.isEmpty()) {
      throw new SQLException(
          "the session runs no statements; SQL must not leave NOEXEC, FMTONLY or PARSEONLY on");
    }
    return depth.get(0);
  }

  /**
   * Under DELAYED_DURABILITY = FORCED, a commit returns before it is on the disk. SQL Server 2012
   * has no such setting.
   */
  @Override
  public List<String> afterCommit() {
    return List.of(
        "IF COL_LENGTH('sys.databases', 'delayed_durability') IS NOT NULL EXEC ('IF EXISTS (SELECT"
            + " 1 FROM sys.databases WHERE name = DB_NAME() AND delayed_durability = 2) EXEC"
            + " sys.sp_flush_log')");
  }

  @Override
  public List<String> split(String script) {
    return SqlText.split(script, GO);
  }

  /** Transactions nest here, so a COMMIT may well be the script's own. */
  @Override
  public boolean endsTransaction(String statement) {
    return false;
  }

  @Override
  public List<String> restoreSettings(Database database) {
    return List.of(
        "SET NOEXEC OFF; SET FMTONLY OFF; SET ROWCOUNT 0; SET TEXTSIZE 2147483647; SET"
            + " IMPLICIT_TRANSACTIONS ON; SET ANSI_NULLS ON; SET ANSI_PADDING ON; SET"
            + " CONCAT_NULL_YIELDS_NULL ON; SET QUOTED_IDENTIFIER ON; SET NUMERIC_ROUNDABORT OFF; "
            + sessionSetUp(database));
  }

  /**
   * One level deeper, a stray COMMIT commits nothing. The lock, which nobody waits for, goes when
   * the transaction does.
   */
  @Override
  public List<String> guardTransaction() {
    return List.of(getLock(GUARD, "Shared") + ";\nBEGIN TRANSACTION");
  }

  @Override
  public List<String> unguardTransaction() {
    return List.of(
        """
        IF @@TRANCOUNT <> 2 RAISERROR ('The transaction has another depth.', 16, 1)
        ELSE IF APPLOCK_MODE('public', N'%s', 'Transaction') = 'NoLock' RAISERROR ('The transaction is another.', 16, 1)
        ELSE COMMIT TRANSACTION\
        """
            .formatted(GUARD));
  }

  @Override
  public List<String> commitInnerTransactions() {
    return List.of("WHILE @@TRANCOUNT > 1 COMMIT TRANSACTION");
  }

  @Override
  public Optional<Type> resultType(String typeName) {
    return typeName.equals("datetimeoffset")
        ? Optional.of(Type.of(Type.Kind.TIMESTAMPTZ))
        : Optional.empty();
  }

  @Override
  public String rowsUpTo(long most, String from) {
    return "SELECT TOP (" + most + ") 1 AS one FROM " + from;
  }
}
