package io.flatbed.plugin.database.lookup;

import static java.util.stream.Collectors.joining;

import io.flatbed.api.Context;
import io.flatbed.api.data.Cells;
import io.flatbed.api.data.Column;
import io.flatbed.api.data.Records;
import io.flatbed.api.data.Type;
import io.flatbed.api.option.Template;
import io.flatbed.plugin.database.jdbc.ResultRecords;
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
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Asks a table about a batch of keys with one join. It has a connection of its own, and is done
 * before the delivery locks anything that it might read.
 */
final class TableProbe {
  /** The rows that a key matched, and the values of one of them. */
  record Answer(int matches, List<@Nullable String> values) {
    static final Answer NONE = new Answer(0, List.of());
  }

  private final Session session;
  private final TableName name;
  private final List<TableColumn> matched;
  private final List<TableColumn> workColumns = new ArrayList<>();
  private final String workTable;
  private final Sql join;
  private final List<Type> taken = new ArrayList<>();

  TableProbe(Lookup options, Session session, Context context) throws SQLException, IOException {
    this.session = session;
    this.name = options.table();
    Dialect dialect = session.dialect();
    Table table = session.require(name);
    matched = options.match().keySet().stream().map(table::column).toList();
    workColumns.add(WorkTable.number("n"));
    List<String> equalities = new ArrayList<>();
    for (TableColumn column : matched) {
      String staged = "c" + equalities.size();
      workColumns.add(WorkTable.column(staged, column.type()));
      equalities.add(
          "t." + dialect.quote(column.name()) + " = " + dialect.read("s." + staged, column.type()));
    }
    workTable =
        session.create(
            new WorkTable(
                "flatbed_lookup",
                workColumns,
                true,
                List.of(workColumns.stream().skip(1).map(TableColumn::name).toList())));

    Template where = options.where();
    Sql filter = where == null ? null : Sql.script(where, context.placeholders(), dialect).get(0);
    String rows =
        filter == null
            ? table.sql()
            : "(SELECT * FROM " + table.sql() + " WHERE " + filter.text() + "\n)";
    String columns =
        options.take().values().stream()
            .map(column -> ", t." + dialect.quote(table.column(column).name()))
            .collect(joining());
    join =
        new Sql(
            "SELECT s.n%s FROM %s AS s INNER JOIN %s AS t ON %s"
                .formatted(columns, workTable, rows, String.join(" AND ", equalities)),
            filter == null ? List.of() : filter.parameters());
    session.run(
        join,
        none ->
            new ResultRecords(none, session)
                .schema().columns().stream().skip(1).map(Column::type).forEach(taken::add));
    session.commitWorkTables();
  }

  /** The table's columns that keys are compared with. */
  List<TableColumn> matched() {
    return matched;
  }

  /** The types of the values in an answer. */
  List<Type> taken() {
    return taken;
  }

  /** Answers for each row of keys, which are converted for the matched columns. */
  List<Answer> ask(List<Cells> keys) throws IOException {
    int size = keys.get(0).size();
    List<Answer> answers = new ArrayList<>(Collections.nCopies(size, Answer.NONE));
    try {
      BulkLoad load = new BulkLoad(session, workTable, workColumns);
      load.add(Stream.concat(Stream.of(Cells.numbers(size, row -> row)), keys.stream()).toList());
      load.flush();
      session.executeAll(session.dialect().afterFilling(workTable));
      session.run(join, rows -> collect(new ResultRecords(rows, session), answers));
      session.execute("TRUNCATE TABLE " + workTable);
      session.commit();
    } catch (SQLException e) {
      throw session.failure("looking up in " + name, e);
    }
    return answers;
  }

  private static void collect(ResultRecords result, List<Answer> answers) {
    for (Records records; (records = result.next()) != null; ) {
      for (int row = 0; row < records.size(); row++) {
        int key = Integer.parseInt(records.columns().get(0).text(row));
        List<@Nullable String> values = new ArrayList<>();
        for (Cells cells : records.columns().subList(1, records.columns().size())) {
          values.add(cells.textOrNull(row));
        }
        answers.set(key, new Answer(answers.get(key).matches() + 1, values));
      }
    }
  }
}
