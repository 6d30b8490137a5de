package io.flatbed.plugin.database.lookup;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.flatbed.api.Context;
import io.flatbed.api.Remarks;
import io.flatbed.api.data.Batch;
import io.flatbed.api.data.Cells;
import io.flatbed.api.data.Column;
import io.flatbed.api.data.Records;
import io.flatbed.api.data.Type;
import io.flatbed.api.option.Template;
import io.flatbed.api.problem.PipelineException;
import io.flatbed.api.problem.Problem;
import io.flatbed.api.problem.RejectedException;
import io.flatbed.api.report.TableCounts;
import io.flatbed.plugin.database.jdbc.ResultRecords;
import io.flatbed.plugin.database.spi.ColumnType;
import io.flatbed.plugin.database.spi.Dialect;
import io.flatbed.plugin.database.spi.Table;
import io.flatbed.plugin.database.spi.TableColumn;
import io.flatbed.plugin.database.spi.TableName;
import io.flatbed.plugin.database.spi.WorkTable;
import io.flatbed.plugin.database.spi.session.BulkLoad;
import io.flatbed.plugin.database.spi.session.Session;
import io.flatbed.plugin.database.spi.session.Sql;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Asks a table about a batch of keys with one join, and perhaps inserts those that it lacks. It can
 * also read the table whole.
 */
final class TableProbe implements Reference, ReferenceRows {
  private final LookupSession lookupSession;
  private final Dialect dialect;
  private final TableName name;
  private final Table table;
  private final boolean creates;
  private final Remarks remarks;
  private final List<TableColumn> matched;
  private final List<TableColumn> workColumns = new ArrayList<>(List.of(WorkTable.number("n")));
  private final String workTable;
  private final AtomicLong keysAsked = new AtomicLong();

  /** The rows that count, as {@code t}. */
  private final Sql rows;

  private final String order;
  private final String needed;
  private final Sql join;
  private final List<Type> taken = new ArrayList<>();

  TableProbe(Lookup options, TableName name, LookupSession lookupSession, Context context)
      throws IOException {
    this.lookupSession = lookupSession;
    this.name = name;
    Session session = lookupSession.session();
    dialect = session.dialect();
    remarks = context.remarks();
    creates = options.missing() == Lookup.Missing.CREATE;
    try {
      table = session.require(name);
      matched = options.match().keySet().stream().map(table::column).toList();
      requireUsable(options);
      if (creates) {
        lookupSession.transaction().orElseThrow().noteGuestFills(table);
      }
      matched.forEach(
          column ->
              workColumns.add(WorkTable.column("c" + (workColumns.size() - 1), column.type())));
      workTable =
          session.create(
              new WorkTable(
                  lookupSession.workName(),
                  workColumns,
                  true,
                  List.of(workColumns.stream().skip(1).map(TableColumn::name).toList())));
      rows = rowsWhere(options.where(), context);
      order =
          options.several() == Lookup.Several.REJECT || table.primaryKey().isEmpty()
              ? ""
              : " ORDER BY " + listed(table.primaryKey().stream());
      needed =
          listed(
              Stream.concat(options.match().keySet().stream(), options.take().values().stream())
                  .map(column -> table.column(column).name())
                  .distinct());
      String takenColumns =
          options.take().isEmpty() ? "" : ", " + listed(options.take().values().stream());
      join =
          new Sql(
              "SELECT s.n%s FROM %s AS s INNER JOIN %s ON %s%s"
                  .formatted(takenColumns, workTable, rows.text(), sameKey(), order),
              rows.parameters());
      session.run(
          join,
          none ->
              new ResultRecords(none, session)
                  .schema().columns().stream().skip(1).map(Column::type).forEach(taken::add));
      session.commitWorkTables();
    } catch (SQLException e) {
      throw session.failure("preparing the lookup in " + name, e);
    }
  }

  private void requireUsable(Lookup options) {
    if (options.several() == Lookup.Several.FIRST && table.primaryKey().isEmpty()) {
      throw new PipelineException(
          name + " has no primary key to say which row is first; use query, with ORDER BY");
    }
    for (TableColumn column : creates ? table.columns() : List.<TableColumn>of()) {
      boolean given = matched.contains(column);
      if (given
          ? column.fill() == TableColumn.Fill.IDENTITY || column.fill() == TableColumn.Fill.COMPUTED
          : !column.nullable() && column.fill() == TableColumn.Fill.NOTHING) {
        throw new PipelineException(
            "missing: create inserts just the columns of match, but "
                + name
                + "."
                + column.name()
                + (given ? " is generated by the database" : " needs a value; give it a default"));
      }
    }
  }

  private Sql rowsWhere(@Nullable Template where, Context context) {
    if (where == null) {
      return Sql.of(table.sql() + " AS t");
    }
    Sql filter = Sql.script(where, context.placeholders(), dialect).get(0);
    return new Sql(
        "(SELECT * FROM " + table.sql() + " WHERE " + filter.text() + "\n) AS t",
        filter.parameters());
  }

  private String listed(Stream<String> columns) {
    return columns
        .map(column -> "t." + dialect.quote(table.column(column).name()))
        .collect(joining(", "));
  }

  long keysAsked() {
    return keysAsked.get();
  }

  /** It does not count a far larger table to its end. */
  boolean hasAtMost(long most) throws IOException {
    AtomicLong count = new AtomicLong();
    select(
        "SELECT COUNT(*) FROM (" + dialect.rowsUpTo(most + 1, rows.text()) + ") AS q",
        result ->
            count.set(Long.parseLong(requireNonNull(result.next()).columns().get(0).text(0))));
    return count.get() <= most;
  }

  @Override
  public boolean mustWait() {
    return false;
  }

  @Override
  public void read(Reading reading) throws IOException {
    select("SELECT " + needed + " FROM " + rows.text() + order, reading);
  }

  private void select(String text, Reading reading) throws IOException {
    Sql query = new Sql(text, rows.parameters());
    lookupSession.call(
        "reading " + name,
        session -> session.run(query, result -> reading.of(new ResultRecords(result, session))));
  }

  @Override
  public String name() {
    return name.toString();
  }

  @Override
  public List<ColumnType> matched() {
    return matched.stream().map(TableColumn::type).toList();
  }

  @Override
  public List<Type> taken() {
    return taken;
  }

  @Override
  public List<List<Match>> ask(List<Cells> keys, int most) throws IOException {
    Batch all = Batch.of(keys);
    keysAsked.addAndGet(all.size());
    Batch whole = all.filter(row -> keys.stream().noneMatch(cells -> cells.isNull(row)));
    return lookupSession.call(
        "looking up in " + name,
        session -> {
          BulkLoad load = new BulkLoad(session, workTable, workColumns);
          load.add(
              Stream.concat(
                      Stream.of(Cells.numbers(whole.size(), whole::record)),
                      whole.columns().stream())
                  .toList());
          load.flush();
          session.executeAll(dialect.favourIndexes(true));
          List<List<Match>> answers = matches(session, all.size(), most);
          if (creates
              && answers.stream().filter(found -> !found.isEmpty()).count() < whole.size()) {
            create(session);
            answers = matches(session, all.size(), most);
          }
          session.executeAll(dialect.favourIndexes(false));
          session.execute(dialect.clear(workTable));
          return answers;
        });
  }

  private List<List<Match>> matches(Session session, int keys, int most)
      throws SQLException, IOException {
    List<List<Match>> answers =
        Stream.<List<Match>>generate(() -> new ArrayList<>(1)).limit(keys).toList();
    session.run(
        join,
        joined -> {
          ResultRecords result = new ResultRecords(joined, session);
          for (Records records; (records = result.next()) != null; ) {
            Cells[] values = records.columns().stream().skip(1).toArray(Cells[]::new);
            for (int row = 0; row < records.size(); row++) {
              List<Match> found = answers.get(Integer.parseInt(records.columns().get(0).text(row)));
              if (found.size() < most) {
                found.add(Match.of(values, row));
              }
            }
          }
        });
    return answers;
  }

  /**
   * Of keys that the database takes for equal, the first is inserted. The lock keeps another
   * delivery from doing the same.
   */
  private void create(Session session) throws SQLException {
    lookupSession.transaction().orElseThrow().noteGuestsChange();
    session.executeAll(dialect.lock(table));
    String firsts =
        "SELECT MIN(s.n) FROM %s AS s WHERE NOT EXISTS (SELECT 1 FROM %s AS t%s WHERE %s) GROUP BY %s"
            .formatted(
                workTable,
                table.sql(),
                dialect.holdHint(),
                sameKey(),
                String.join(", ", staged("s")));
    try {
      long inserted = 0;
      for (String statement :
          dialect.insert(
              table,
              matched.stream().map(column -> dialect.quote(column.name())).collect(joining(", ")),
              "SELECT %s FROM %s AS k WHERE k.n IN (%s) ORDER BY k.n"
                  .formatted(String.join(", ", staged("k")), workTable, firsts),
              List.of())) {
        inserted += session.execute(statement).orElse(0);
      }
      remarks.table(new TableCounts(name.toString(), inserted, 0, 0, 0));
    } catch (SQLException e) {
      if (!dialect.fault(e).blamesRows()) {
        throw e;
      }
      session.taint();
      throw new RejectedException(
          List.of(
              Problem.of("refused", "has a new value that the table " + name + " refuses")
                  .withDetail(dialect.message(e))));
    }
  }

  private String sameKey() {
    List<String> staged = staged("s");
    return IntStream.range(0, matched.size())
        .mapToObj(
            index -> "t." + dialect.quote(matched.get(index).name()) + " = " + staged.get(index))
        .collect(joining(" AND "));
  }

  private List<String> staged(String alias) {
    return workColumns.stream()
        .skip(1)
        .map(column -> dialect.read(alias + "." + column.name(), column.type()))
        .toList();
  }
}
