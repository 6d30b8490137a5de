package io.flatbed.plugin.database.spi;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.flatbed.api.Environment;
import io.flatbed.api.Step;
import io.flatbed.api.data.Cells;
import io.flatbed.api.data.Type;
import java.io.IOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import javax.sql.DataSource;
import org.pf4j.ExtensionPoint;

/**
 * What differs between databases; the defaults are standard SQL. Its {@link Step} name is the word
 * after {@code jdbc:} in a URL. It holds no state, and any thread may call it.
 */
public interface Dialect extends ExtensionPoint {
  // Connecting

  /** Makes a source of connections, whose every network wait has a timeout. */
  DataSource dataSource(Database database, Environment environment)
      throws IOException, SQLException;

  /**
   * Which database a connection leads to: the same whatever the login and settings, and with no
   * password.
   */
  default String address(Database database) throws SQLException {
    return requireNonNull(database.url())
        .reveal()
        .replaceFirst("^jdbc:", "")
        .replaceFirst("(?s)[?;].*", "")
        .replaceFirst("(?s)(//|:)[^:]*[:/][^:/]*@", "$1");
  }

  /** The statement with which each connection starts. */
  String sessionSetUp(Database database);

  /** The longest wait for the server to let a connection in, which the URL may say. */
  default Duration loginTimeout(Database database) throws SQLException {
    return Database.LOGIN_TIMEOUT;
  }

  /**
   * What tells the server's end of a connection from any other, where a pooler might swap it at a
   * commit.
   */
  default String serverSession(Connection connection) throws SQLException {
    return "";
  }

  /** Whose fault an error is. */
  default Fault fault(SQLException error) {
    String state = requireNonNullElse(error.getSQLState(), "");
    if (state.startsWith("22") || state.startsWith("23") || state.startsWith("44")) {
      return Fault.REFUSED;
    }
    return state.startsWith("45") ? Fault.RAISED : Fault.OTHER;
  }

  /** The database's own words for an error, on one line. */
  default String message(SQLException error) {
    return requireNonNullElse(error.getMessage(), error.toString())
        .strip()
        .replaceAll("\\s*\\R\\s*", " ");
  }

  // Names and types

  /** Quotes a name so that whatever it holds stays a name. */
  default String quote(String name) {
    return '"' + name.replace("\"", "\"\"") + '"';
  }

  /** The name that the database would store for one written without quotes. */
  default String fold(String name) {
    return name;
  }

  /** Whether the database would keep this name whole. */
  boolean holdsName(String name);

  /** A table's name for a statement that makes it. */
  default String quote(TableName name) {
    return name.parts().stream()
        .map(part -> quote(part.quoted() ? part.text() : fold(part.text())))
        .collect(joining("."));
  }

  /** Looks a table or view up. */
  Optional<Table> describe(Connection connection, TableName name) throws SQLException;

  /**
   * The {@link Table#sql} of each table of a plain name, in whichever schema, that the login can
   * read; the one to write comes first. If it can read none of them, they are given all the same.
   */
  default List<String> findInEverySchema(Connection connection, String table) throws SQLException {
    return describe(connection, TableName.parse(table)).map(Table::sql).stream().toList();
  }

  /** Where to make a table so that {@link #findInEverySchema} finds it for every login. */
  default TableName sharedName(String table) {
    return TableName.parse(table);
  }

  /** How a new table declares a type. A column that is {@code indexed} may need a bounded one. */
  String declare(Type type, boolean indexed);

  // Work tables

  /** A work table's name in SQL. */
  default String workName(String name) {
    return name;
  }

  /**
   * The most columns of any types that one work table holds. Wider rows are spread over several.
   */
  default int mostWorkColumns() {
    return Integer.MAX_VALUE;
  }

  /** The statements that make a work table. They run before the delivery's transaction begins. */
  List<String> create(WorkTable table);

  /** The statements to run once a work table is filled, such as one that gathers statistics. */
  default List<String> afterFilling(String workName) {
    return List.of();
  }

  /** The statements that make a work table quick to search by a column, a few rows at a time. */
  default List<String> beforeSearching(String workName, String column) {
    return List.of();
  }

  /** The statement that empties a work table, without committing. */
  default String clear(String workName) {
    return "DELETE FROM " + workName;
  }

  /**
   * The statements that begin or end a time in which a few thousand keys are to be found by an
   * index, and not by reading a whole table.
   */
  default List<String> favourIndexes(boolean begins) {
    return List.of();
  }

  /**
   * Puts a batch into the form that {@link #load} wants, which has the same rows in any columns. It
   * may be called on any core, ahead of the load.
   *
   * @param batch the cells of each column, already converted for it
   */
  default List<Cells> pack(List<TableColumn> columns, List<Cells> batch) {
    return batch;
  }

  /**
   * Loads rows into a table by the fastest way that keeps constraints and triggers on.
   *
   * @param rows batches that have been through {@link #pack}; asking for the next may wait for it
   */
  void load(
      Connection connection, String table, List<TableColumn> columns, Iterator<List<Cells>> rows)
      throws SQLException;

  // Statements

  /** Reads a work table's column as the type that it stands for. */
  default String read(String column, ColumnType type) {
    return type.staged().equals(type.sql()) ? column : "CAST(" + column + " AS " + type.sql() + ")";
  }

  /** A condition for joins under which null matches null. */
  default String sameOrBothNull(String left, String right) {
    return left + " IS NOT DISTINCT FROM " + right;
  }

  /** A condition that two of a work table's values differ at all, whatever the collation says. */
  default String differ(String left, String right, ColumnType type) {
    return left + " IS DISTINCT FROM " + right;
  }

  /** What follows a table's alias so that keys found missing stay missing until the commit. */
  default String holdHint() {
    return "";
  }

  /** What follows a table's name so that a query does not wait for uncommitted rows. */
  default String skipUncommittedHint() {
    return "";
  }

  /**
   * The statements that make others who merge into this table, or replace it, wait for the commit.
   */
  default List<String> lock(Table table) {
    return lock(table.sql());
  }

  /**
   * The statements that make others who lock this name wait until the transaction ends, however
   * long it idles.
   */
  default List<String> lock(String name) {
    return List.of();
  }

  /**
   * The statements that insert the rows of a query. Those after the insert run even if it is
   * refused.
   *
   * @param identities those of the columns that the table would otherwise generate
   */
  default List<String> insert(
      Table table, String columns, String query, List<TableColumn> identities) {
    return List.of(
        "INSERT INTO "
            + table.sql()
            + " ("
            + columns
            + ") "
            + (identities.isEmpty() ? "" : "OVERRIDING SYSTEM VALUE ")
            + query);
  }

  /** Has an identity column go on past the values that it was given, without committing. */
  default void advanceIdentity(Connection connection, Table table, TableColumn identity)
      throws SQLException {}

  /** The statement for an update from other tables. */
  String update(Update update);

  /**
   * The statement that updates rows of a table, which the assignments and the condition call {@code
   * t}.
   */
  default String updateWhere(String table, String assignments, String condition) {
    return "UPDATE " + table + " AS t SET " + assignments + " WHERE " + condition;
  }

  /** Like {@link #update}, for a table that is {@link Table#intercepted}. */
  default String updateIntercepted(Update update) {
    return update(update);
  }

  /**
   * How many rows the transaction has inserted or updated in all tables, if the database counts
   * them.
   */
  default OptionalLong rowsWritten(Connection connection) throws SQLException {
    return OptionalLong.empty();
  }

  /** The statement that deletes rows of a table, which the condition knows by an alias. */
  default String delete(String table, String alias, String condition) {
    return "DELETE FROM " + table + " AS " + alias + " WHERE " + condition;
  }

  // Transactions

  /** The statements that check deferred constraints now, and from now on at once. */
  default List<String> checkConstraintsNow() {
    return List.of();
  }

  /** The statement after which a refusal leaves the transaction alive, if it would not anyway. */
  default List<String> survivingRefusals() {
    return List.of();
  }

  /** Keeps what was done since a savepoint. */
  default void release(Connection connection, Savepoint savepoint) throws SQLException {
    connection.releaseSavepoint(savepoint);
  }

  /** Undoes what was done since a savepoint, unless an error has ended the whole transaction. */
  default boolean rollBackTo(Connection connection, Savepoint savepoint) throws SQLException {
    connection.rollback(savepoint);
    release(connection, savepoint);
    return true;
  }

  /** Fails unless one commit would now end the transaction. */
  default void requireOneTransaction(Connection connection) throws SQLException {}

  /** The statements that make a commit survive a power cut. */
  default List<String> afterCommit() {
    return List.of();
  }

  // Users' SQL

  /** Cuts a script into what the driver can run one at a time. */
  default List<String> split(String script) {
    return SqlText.splitAtSemicolons(script);
  }

  /** Whether a statement would commit or roll back, and so must not run inside a delivery. */
  default boolean endsTransaction(String statement) {
    return SqlText.splitAtSemicolons(SqlText.masked(statement)).stream()
        .anyMatch(
            code ->
                code.matches("(?is)(COMMIT|ROLLBACK)\\b(?!(\\s+(WORK|TRANSACTION))?\\s+TO\\b).*"));
  }

  /**
   * The statements that undo what users' SQL may have done to the settings that Flatbed relies on.
   * They must not commit.
   */
  default List<String> restoreSettings(Database database) {
    return List.of();
  }

  /** The statements after which users' SQL cannot commit the transaction, however it is written. */
  default List<String> guardTransaction() {
    return List.of();
  }

  /** The statements that lift that guard, and fail unless the transaction is still the same one. */
  default List<String> unguardTransaction() {
    return List.of();
  }

  /** The statements that commit the inner transactions that users' SQL has left open. */
  default List<String> commitInnerTransactions() {
    return List.of();
  }

  /** Binds a placeholder's text so that the database converts it as it would a literal. */
  default void bind(PreparedStatement statement, int index, String text) throws SQLException {
    statement.setString(index, text);
  }

  /** The type of a query's column, where the driver's JDBC type misleads. */
  default Optional<Type> resultType(String typeName) {
    return Optional.empty();
  }

  /** A query with a row for each of a FROM clause's, which may stop after so many. */
  default String rowsUpTo(long most, String from) {
    return "SELECT 1 AS one FROM " + from;
  }
}
