package io.flatbed.plugin.rawstaging;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.flatbed.api.Context;
import io.flatbed.api.RecordReader;
import io.flatbed.api.convert.Conversion;
import io.flatbed.api.convert.Converter;
import io.flatbed.api.data.Batch;
import io.flatbed.api.data.Cells;
import io.flatbed.api.data.CellsBuilder;
import io.flatbed.api.data.Names;
import io.flatbed.api.data.Records;
import io.flatbed.api.data.Type;
import io.flatbed.api.problem.FailedException;
import io.flatbed.api.problem.Problem;
import io.flatbed.api.problem.RejectedException;
import io.flatbed.plugin.database.spi.ColumnType;
import io.flatbed.plugin.database.spi.Dialect;
import io.flatbed.plugin.database.spi.Queries;
import io.flatbed.plugin.database.spi.SqlText;
import io.flatbed.plugin.database.spi.Table;
import io.flatbed.plugin.database.spi.TableColumn;
import io.flatbed.plugin.database.spi.TableName;
import io.flatbed.plugin.database.spi.WorkTable;
import io.flatbed.plugin.database.spi.session.BulkLoad;
import io.flatbed.plugin.database.spi.session.Session;
import io.flatbed.plugin.database.spi.session.Sql;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The stored form of a staging table. Only {@code delivery}, {@code line} and {@code record} are
 * needed. Where the table has them, a delivery's first row also names its {@code pipeline} and
 * {@code format_version}.
 */
final class StagingTable {
  private static final int FORMAT_VERSION = 1;
  private static final int LONGEST_PIPELINE = 400;
  private static final DateTimeFormatter ID_START =
      DateTimeFormatter.ofPattern("uuuuMMdd'T'HHmmssSSS").withZone(ZoneOffset.UTC);

  private final Session session;
  private final Table table;
  private final boolean labelled;

  private StagingTable(Session session, Table table) {
    this.session = session;
    this.table = table;
    labelled =
        table.columns().stream()
            .map(column -> Names.key(column.name()))
            .toList()
            .containsAll(List.of("pipeline", "formatversion"));
  }

  static StagingTable createIfMissing(TableName name, Session session) throws SQLException {
    return new StagingTable(
        session, session.createIfMissing(name, List.of(definition(name, session.dialect()))));
  }

  static String definition(TableName name, Dialect dialect) {
    return "CREATE TABLE %s (delivery %s NOT NULL, line bigint NOT NULL, record %s NOT NULL, pipeline %s NULL, format_version bigint NULL, PRIMARY KEY (delivery, line))"
        .formatted(
            dialect.quote(name),
            dialect.declare(Type.text(40), true),
            dialect.declare(Type.TEXT, false),
            dialect.declare(Type.text(LONGEST_PIPELINE), false));
  }

  static Optional<StagingTable> find(TableName name, Session session) throws SQLException {
    return session.describe(name).map(table -> new StagingTable(session, table));
  }

  /** Adds all of a delivery's records, and commits them. */
  void add(RecordReader reader, Context context) throws SQLException, IOException {
    List<TableColumn> columns =
        Stream.of("line", "delivery", "record", "pipeline", "format_version")
            .limit(labelled ? 5 : 3)
            .map(table::column)
            .toList();
    ColumnType text = table.column("record").type();
    Converter fits =
        context.converter(
            reader.schema().columns().get(0),
            Conversion.strict("record", text.holds(), "the staging table", text.restrictions()));
    WorkTable work =
        new WorkTable(
            "flatbed_raw",
            IntStream.range(0, columns.size())
                .mapToObj(index -> WorkTable.column("c" + index, columns.get(index).type()))
                .toList(),
            true,
            List.of());
    String loaded = table.takesBulkLoad() ? table.sql() : session.create(work);
    BulkLoad load = new BulkLoad(session, loaded, table.takesBulkLoad() ? columns : work.columns());
    for (Records records; (records = reader.next()) != null; ) {
      Batch batch = Batch.of(records, 0);

      Cells raw =
          fits.convert(
              batch,
              (origin, problem) -> {
                throw new RejectedException(
                    List.of(
                        Problem.of(
                                problem.code(),
                                "line "
                                    + origin.line()
                                    + " cannot be staged: it "
                                    + problem.summary())
                            .withAdvice(problem.advice())));
              });
      boolean first = load.rows() == 0;
      load.add(
          List.of(
                  Cells.numbers(batch.size(), records::line),
                  Cells.repeat(context.delivery(), batch.size()),
                  raw,
                  label(first, shortened(context.pipeline()), batch.size()),
                  label(first, Integer.toString(FORMAT_VERSION), batch.size()))
              .subList(0, columns.size()));
    }
    load.flush();
    if (!table.takesBulkLoad()) {
      insertFrom(loaded, work.columns(), columns, context.delivery(), load.rows());
    }
    session.commit();
  }

  private void insertFrom(
      String workTable,
      List<TableColumn> staged,
      List<TableColumn> columns,
      String delivery,
      long rows)
      throws SQLException {
    Dialect dialect = session.dialect();
    String names =
        columns.stream().map(column -> dialect.quote(column.name())).collect(joining(", "));
    String values =
        staged.stream()
            .map(column -> dialect.read(column.name(), column.type()))
            .collect(joining(", "));
    session.executeAll(
        dialect.insert(table, names, "SELECT " + values + " FROM " + workTable, List.of()));
    // The delivery is parsed from the table, so a record that is not there would be lost.
    if (session.count(
            "SELECT COUNT(*) FROM %s WHERE %s = %s"
                .formatted(table.sql(), column("delivery"), SqlText.literal(delivery)))
        < rows) {
      throw new SQLException("a trigger or rule kept some of the records out of the table");
    }
  }

  /**
   * Copies a delivery's records into a file, where every pass can read them without a connection.
   */
  StagedText read(String delivery, Path file) throws SQLException, IOException {
    String query =
        "SELECT %s, %s FROM %s WHERE %s = ? ORDER BY %s"
            .formatted(
                column("record"),
                labelled ? column("format_version") : "0",
                table.sql(),
                column("delivery"),
                column("line"));
    try (Writer out = Files.newBufferedWriter(file)) {
      session.run(
          new Sql(query, List.of(delivery)),
          rows -> {
            while (rows.next()) {
              out.write(requireNonNullElse(rows.getString(1), ""));
              out.write('\n');
              if (rows.getInt(2) > FORMAT_VERSION) {
                throw new FailedException(
                    "delivery "
                        + delivery
                        + " was staged by a later release of Flatbed; run that one");
              }
            }
          });
    }
    return new StagedText(file);
  }

  /** Deletes these deliveries, and those of the pipeline that began before a time. */
  void clear(List<String> deliveries, String pipeline, Instant before)
      throws SQLException, IOException {
    String old =
        "SELECT DISTINCT %s FROM %s WHERE %s < ?"
                .formatted(
                    column("delivery"),
                    table.sql() + session.dialect().skipUncommittedHint(),
                    column("delivery"))
            + (labelled ? " AND " + column("pipeline") + " = ?" : "");
    List<String> expired =
        Queries.list(
            session.connection(),
            old,
            List.of(ID_START.format(before), shortened(pipeline)).subList(0, labelled ? 2 : 1),
            row -> row.getString(1));
    for (String delivery : Stream.concat(deliveries.stream(), expired.stream()).toList()) {
      session.run(
          new Sql(
              "DELETE FROM " + table.sql() + " WHERE " + column("delivery") + " = ?",
              List.of(delivery)),
          rows -> {});
    }
    session.commit();
  }

  private String column(String name) {
    return session.dialect().quote(table.column(name).name());
  }

  private static String shortened(String pipeline) {
    return pipeline.substring(Math.max(0, pipeline.length() - LONGEST_PIPELINE));
  }

  private static Cells label(boolean first, String value, int size) {
    CellsBuilder cells = new CellsBuilder(size, value.length());
    IntStream.range(0, size).forEach(row -> cells.add(first && row == 0 ? value : null));
    return cells.build();
  }
}
