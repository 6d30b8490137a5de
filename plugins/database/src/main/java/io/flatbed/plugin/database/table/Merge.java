package io.flatbed.plugin.database.table;

import static java.util.stream.Collectors.joining;

import io.flatbed.api.Remarks;
import io.flatbed.api.problem.Problem;
import io.flatbed.api.problem.Rejects;
import io.flatbed.api.report.TableCounts;
import io.flatbed.plugin.database.spi.session.Session;
import io.flatbed.plugin.database.spi.session.Sql;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Takes one target's staged rows to its table, and rejects those that cannot go there. */
final class Merge {

  /** The statements that write the staged rows which meet some conditions. */
  interface Statements {
    List<String> where(List<String> conditions);
  }

  private final TableWriter writer;
  private final DeliveryTransaction transaction;
  private final Session session;
  private final WorkTables tables;
  private final @Nullable Merge parent;
  private final Target target;
  private final MergeSql sql;
  private final OriginLog origins;
  private final Rejects rejects;
  private final Remarks remarks;

  /** The conditions under which a staged row is the one kept for its key. */
  private List<String> kept = List.of();

  private long keptRows;
  private long knownRows;
  private long inserted;
  private long updated;
  private long leftAlone;

  private boolean clean = true;

  Merge(TableWriter writer, WorkTables tables, @Nullable Merge parent, Rejects rejects) {
    this.writer = writer;
    this.remarks = writer.context().remarks();
    this.transaction = writer.transaction();
    this.session = transaction.session();
    this.tables = tables;
    this.parent = parent;
    this.target = tables.target;
    this.sql =
        new MergeSql(
            session.dialect(), tables, parent == null ? null : parent.tables, writer.top());
    this.origins = writer.origins();
    this.rejects = rejects;
    keptRows = tables.count();
  }

  /** Whether no row has been rejected. */
  boolean isClean() {
    return clean;
  }

  /**
   * Rejects the values that only the database can tell to be unfit, and tells whether there were
   * none.
   */
  boolean rejectWhatWouldChange() throws SQLException, IOException {
    for (Target.Field field : target.fields()) {
      if (clean && field.to().type().fits() != null) {
        List<String> changed = List.of(MergeSql.wouldChange(field));
        AtomicLong rows = new AtomicLong();
        attempt(
            changed,
            conditions -> () -> rows.addAndGet(session.count(sql.count(conditions))),
            List.of());
        if (clean && rows.get() > 0) {
          reject(
              sql.rowsWhere(changed),
              Problem.inColumn(
                      field.from().name(),
                      "too-precise",
                      "would be rounded or cut by "
                          + target.name()
                          + "."
                          + field.to().name()
                          + "; shorten it")
                  .withAdvice("or widen the column"));
        }
      }
    }
    return clean;
  }

  /** Makes one row of the rows with one key. It reads and writes only work tables. */
  void mergeRepeats() throws SQLException, IOException {
    if (parent != null && !parent.kept.isEmpty()) {
      transaction.change(sql.adopt());
    }
    for (String part : tables.parts()) {
      filled(part);
    }
    if (!mayHaveRepeats() || transaction.change(sql.listKept()) == 0) {
      return;
    }
    filled(tables.repeats);
    keptRows -= transaction.change(sql.listRepeats());
    filled(tables.repeats);
    kept = List.of(sql.isKept());
    if (target.options().repeats() == null
        && !target.others().isEmpty()
        && hasRows(sql.disagreeing(target.others()))) {
      for (Target.Field field : target.others()) {
        reject(
            sql.disagreeing(List.of(field)),
            Problem.inColumn(
                    field.from().name(),
                    "repeated-key",
                    "differs from another row with the same %s in %s; make them agree"
                        .formatted(keyNames(), target.name()))
                .withAdvice("if one of them is to count, set repeats: first or last"));
      }
    }
  }

  /**
   * Rejects the rows that would overwrite those of earlier inputs, which came through another
   * opening of the sink.
   */
  void rejectRepeatsOf(WorkTables earlier) throws SQLException, IOException {
    if (!target.key().isEmpty() && target.options().repeats() != TableOptions.Repeats.LAST) {
      reject(
          sql.disagreeingWith(earlier),
          keyProblem(
                  "repeated-key",
                  "has other values in an earlier input, whose columns differ; make them agree")
              .withAdvice("if the later one is to count, set repeats: last"));
    }
  }

  /** Finds the keys that the table has, lets the strategy write, and hands the keys down. */
  TableCounts write() throws SQLException, IOException {
    target.strategy().beforeFinding(this);
    if (!target.key().isEmpty()) {
      boolean any = transaction.change(sql.listFound()) > 0;
      filled(tables.found);
      knownRows = any ? session.count(sql.countFound(kept)) : 0;
    }
    leftAlone = knownRows;
    target.strategy().write(this);
    if (clean && !target.children().isEmpty()) {
      handKeysDown();
    }
    return new TableCounts(target.name(), inserted, updated, 0, leftAlone);
  }

  void rejectKnown() throws SQLException, IOException {
    if (knownRows > 0) {
      reject(
          sql.rowsWhere(List.of(sql.isFound())),
          keyProblem("duplicate-key", "is already in " + target.name() + "; remove the row")
              .withAdvice("or use mode upsert or insert-new"));
    }
  }

  void rejectUnknown() throws SQLException, IOException {
    if (knownRows < keptRows) {
      reject(
          sql.rowsWhere(List.of("NOT " + sql.isFound())),
          keyProblem("unknown-key", "is not in " + target.name() + "; correct it")
              .withAdvice("or use mode upsert"));
    }
  }

  void updateKnown() throws SQLException, IOException {
    if (knownRows > 0 && !sql.updated().isEmpty()) {
      updated = writeRows(sql::update, kept, List.of(sql.isFound()), knownRows, false);
      leftAlone = 0;
    }
  }

  void insertUnknown() throws SQLException, IOException {
    insertUnknown(sql::insert);
  }

  void insertUnknown(Statements inserting) throws SQLException, IOException {
    insert(
        inserting, knownRows == 0 ? kept : and(kept, "NOT " + sql.isFound()), keptRows - knownRows);
  }

  /** Inserts the rows that meet a condition, which only kept ones do. */
  void insert(Statements inserting, String condition) throws SQLException, IOException {
    insert(inserting, List.of(condition), session.count(sql.count(List.of(condition))));
  }

  /** Updates for the rows that meet a condition, which only kept and known ones do. */
  void update(Statements updating, String condition) throws SQLException, IOException {
    long sent = session.count(sql.count(List.of(condition)));
    if (sent > 0) {
      updated += writeRows(updating, List.of(condition), List.of(), sent, false);
      leftAlone -= sent;
    }
  }

  /** Fills a work table from the kept rows. */
  void list(Function<List<String>, String> statement, String workTable) throws SQLException {
    transaction.change(statement.apply(kept));
    filled(workTable);
  }

  /** Runs a statement that no row can be blamed for. */
  void change(String statement) throws SQLException {
    transaction.change(statement);
  }

  /**
   * Rejects the selected rows for what is so of their keys, in words with a place for the table's
   * name.
   */
  void rejectKeys(String query, String code, String predicate) throws SQLException, IOException {
    reject(query, keyProblem(code, predicate.formatted(target.name())));
  }

  MergeSql sql() {
    return sql;
  }

  HistorySql historySql() {
    return new HistorySql(session.dialect(), tables, sql, writer.constants());
  }

  WorkTables tables() {
    return tables;
  }

  private boolean mayHaveRepeats() throws SQLException {
    if (target.key().isEmpty()) {
      return false;
    }
    Optional<String> keys = sql.countKeys();
    return keys.isEmpty() || session.count(keys.get()) < keptRows;
  }

  private void insert(Statements inserting, List<String> conditions, long sent)
      throws SQLException, IOException {
    long written = sent > 0 ? writeRows(inserting, conditions, List.of(), sent, true) : 0;
    inserted += written;
    if (written < sent) {
      remarks.note(
          "a trigger or rule of %s sent %d of %d new rows elsewhere"
              .formatted(target.name(), sent - written, sent));
    }
  }

  private void handKeysDown() throws SQLException, IOException {
    transaction.change(sql.listKeys(kept));
    filled(tables.keys);
    reject(
        sql.rowsWhere(List.of(sql.hasSeveralKeys())),
        keyProblem(
            "ambiguous-key",
            "is in "
                + target.name()
                + " more than once, so its children have no one parent; remove the repeats there"));
    reject(
        sql.rowsWhere(and(kept, sql.hasNoKey())),
        keyProblem(
            "lost-key",
            "is not in "
                + target.name()
                + " after it was written; a trigger must not change a key"));
  }

  /**
   * Runs statements on the rows that meet the conditions, and gives how many they wrote.
   *
   * @param reached the further conditions under which the statements find a row
   * @param sent how many rows meet both
   */
  private long writeRows(
      Statements statements,
      List<String> conditions,
      List<String> reached,
      long sent,
      boolean inserts)
      throws SQLException, IOException {
    AtomicLong written = new AtomicLong();
    List<String> all = statements.where(conditions);
    attempt(
        conditions,
        some -> {
          long rows =
              some.equals(conditions)
                  ? sent
                  : session.count(
                      sql.count(Stream.concat(some.stream(), reached.stream()).toList()));
          RowWrite write = new RowWrite(target.table(), statements.where(some), rows, inserts);
          return () -> written.addAndGet(write.run(session));
        },
        all.stream()
            .dropWhile(statement -> !statement.matches("(?s)(INSERT|UPDATE|MERGE) .*"))
            .skip(1)
            .toList());
    return written.get();
  }

  private void attempt(List<String> conditions, RowWork.Statements statements, List<String> cleanUp)
      throws SQLException, IOException {
    transaction
        .pass()
        .attempt(
            new RowWork(
                tables,
                parent == null ? null : parent.tables,
                origins.rows(),
                conditions,
                statements,
                cleanUp),
            rejects,
            this::rejectRefused);
  }

  private void rejectRefused(long row, SQLException error) throws SQLException, IOException {
    Problem problem =
        Problem.of("refused", "was refused by the table " + target.name())
            .withDetail(session.dialect().message(error));
    reject(sql.rowsWhere(List.of("s.n = " + row)), problem);
    if (!kept.isEmpty()) {
      reject(sql.repeatsOf(row), problem);
    }
  }

  /** Rejects every input row that the selected staged rows stand for. */
  private void reject(String query, Problem problem) throws SQLException, IOException {
    session.run(
        Sql.of(query),
        rows -> {
          while (rows.next()) {
            clean = false;
            for (long row = rows.getLong(1), last = rows.getLong(2); row <= last; row++) {
              rejects.reject(origins.of(row), problem);
            }
          }
        });
  }

  private Problem keyProblem(String code, String predicate) {
    return target.key().size() == 1
        ? Problem.inColumn(keyNames(), code, predicate)
        : Problem.of(code, "this " + keyNames() + " " + predicate);
  }

  private String keyNames() {
    return target.key().stream().map(field -> field.from().name()).collect(joining(" and "));
  }

  private boolean hasRows(String query) throws SQLException {
    return session.count("SELECT COUNT(*) FROM (" + query + ") AS q") > 0;
  }

  private void filled(String workTable) throws SQLException {
    session.executeAll(session.dialect().afterFilling(workTable));
  }

  private static List<String> and(List<String> conditions, String another) {
    return Stream.concat(conditions.stream(), Stream.of(another)).toList();
  }
}
