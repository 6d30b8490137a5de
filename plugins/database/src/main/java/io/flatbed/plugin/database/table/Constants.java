package io.flatbed.plugin.database.table;

import static java.util.Objects.requireNonNull;

import io.flatbed.api.Context;
import io.flatbed.api.convert.Conversion;
import io.flatbed.api.convert.Converter;
import io.flatbed.api.data.Batch;
import io.flatbed.api.data.Cells;
import io.flatbed.api.data.Column;
import io.flatbed.api.data.Type;
import io.flatbed.api.option.Template;
import io.flatbed.api.problem.PipelineException;
import io.flatbed.api.problem.Problem;
import io.flatbed.api.problem.RejectedException;
import io.flatbed.plugin.database.spi.TableColumn;
import io.flatbed.plugin.database.spi.WorkTable;
import io.flatbed.plugin.database.spi.session.BulkLoad;
import io.flatbed.plugin.database.spi.session.Session;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The values that a sink's own options give to columns: the time of a version, and the marks of a
 * missing row. They are converted and staged like any others, in a work table of one row, and so
 * never pass through SQL as text.
 */
final class Constants {
  /** From the finest to the coarsest. */
  private static final List<String> TIMES =
      List.of(
          " HH:mm:ss.SSS", " HH:mm:ss.SS", " HH:mm:ss.S", " HH:mm:ss", " HH:mm:00", " 00:00:00");

  private final Map<TableColumn, Cells> values;
  private final List<TableColumn> columns;
  private final Session session;
  private String workTable = "";

  Constants(TableSink sink, Target top, Session session, Context context) {
    this.session = session;
    values = valuesOf(sink, top, context);
    columns = List.copyOf(values.keySet());
  }

  static Map<TableColumn, Cells> valuesOf(TableSink sink, Target top, Context context) {
    Map<TableColumn, Cells> values = new LinkedHashMap<>();
    Target.Versioning versioning = top.versioning();
    if (versioning != null) {
      Template given = requireNonNull(sink.history()).at();
      String at =
          given == null ? now(versioning, top, context) : context.placeholders().fill(given);
      for (TableColumn column : List.of(versioning.from(), versioning.to())) {
        String value = convert(at, "at", given, column, top, context);
        if (value == null) {
          throw new RejectedException(
              "no-time", "the time from which the changes count is empty; name the file as agreed");
        }
        values.put(column, Cells.repeat(value, 1));
      }
    }
    if (sink.missing() != null) {
      sink.missing()
          .set()
          .forEach(
              (name, value) -> {
                TableColumn column = top.table().column(name);
                if (values.containsKey(column)
                    || top.fieldFor(column)
                        .filter(field -> field.inKey() || field.inScope())
                        .isPresent()) {
                  throw new PipelineException(
                      "missing cannot set "
                          + name
                          + ", which is of the key, the scope or the history");
                }
                values.put(
                    column,
                    Cells.repeat(
                        convert(
                            context.placeholders().fill(value), name, value, column, top, context),
                        1));
              });
    }
    return values;
  }

  /** Makes and fills the work table, if there is any value. */
  void stage(String name) throws SQLException {
    if (!columns.isEmpty()) {
      List<TableColumn> staged = new ArrayList<>(List.of(WorkTable.number("n")));
      columns.forEach(column -> staged.add(WorkTable.column(nameOf(column), column.type())));
      workTable = session.create(new WorkTable(name, staged, true, List.of()));
      BulkLoad load = new BulkLoad(session, workTable, staged);
      load.add(Stream.concat(Stream.of(Cells.repeat("0", 1)), values.values().stream()).toList());
      load.flush();
    }
  }

  /** An expression for a column's value. */
  String of(TableColumn column) {
    return "(SELECT "
        + session.dialect().read("v." + nameOf(column), column.type())
        + " FROM "
        + workTable
        + " AS v)";
  }

  boolean isNull(TableColumn column) {
    return requireNonNull(values.get(column)).isNull(0);
  }

  private String nameOf(TableColumn column) {
    return "v" + columns.indexOf(column);
  }

  /** The delivery's time, as finely as both columns hold it. */
  private static String now(Target.Versioning versioning, Target top, Context context) {
    Type.Kind kind = versioning.from().type().holds().kind();
    for (String time : kind == Type.Kind.DATE ? List.of("") : TIMES) {
      String spelled =
          context
              .placeholders()
              .value("time:yyyy-MM-dd" + time + (kind == Type.Kind.TIMESTAMPTZ ? "xxx" : ""));
      List<Problem> objections = new ArrayList<>();
      for (TableColumn column : List.of(versioning.from(), versioning.to())) {
        converter("at", column, top, context)
            .convert(
                Batch.of(List.of(Cells.repeat(spelled, 1))),
                (origin, problem) -> objections.add(problem));
      }
      if (objections.isEmpty()) {
        return spelled;
      }
    }
    throw new PipelineException(
        "the delivery's time does not fit "
            + versioning.from().name()
            + " and "
            + versioning.to().name()
            + "; make both dates or timestamps, or give history its at");
  }

  /** A value that does not fit is the delivery's fault only if it came from there. */
  private static @Nullable String convert(
      String text,
      String option,
      @Nullable Template given,
      TableColumn column,
      Target top,
      Context context) {
    if (text.isEmpty()) {
      return null;
    }
    Converter converter = converter(option, column, top, context);
    return given == null || given.placeholders().isEmpty()
        ? converter.constant(text)
        : converter.convert(text, problem -> new RejectedException(List.of(problem)));
  }

  private static Converter converter(
      String option, TableColumn column, Target top, Context context) {
    return context.converter(
        new Column(0, option, Type.TEXT, false),
        Conversion.strict(
            option,
            column.type().holds(),
            top.name() + "." + column.name(),
            column.type().restrictions()));
  }
}
