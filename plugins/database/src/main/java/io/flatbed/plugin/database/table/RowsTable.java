package io.flatbed.plugin.database.table;

import io.flatbed.api.data.Cells;
import io.flatbed.plugin.database.spi.TableColumn;
import io.flatbed.plugin.database.spi.WorkTable;
import io.flatbed.plugin.database.spi.session.BulkLoad;
import io.flatbed.plugin.database.spi.session.Session;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Stream;

/**
 * The work table of a target's rows. Staged values may take more room than the table's own, so a
 * wide row is spread over several tables, each of which starts with the row's number.
 */
final class RowsTable {
  private record Part(String name, int from, int to, BulkLoad load) {}

  private final List<Part> parts = new ArrayList<>();
  private final String joined;

  RowsTable(WorkTable whole, Session session) throws SQLException {
    List<TableColumn> columns = whole.columns();
    int most = session.dialect().mostWorkColumns() - 1;
    StringJoiner selected = new StringJoiner(", ").add("w0.n");
    StringBuilder tables = new StringBuilder();
    for (int from = 1, to; from < columns.size(); from = to) {
      to = from + Math.min(most, columns.size() - from);
      List<TableColumn> own = withNumber(columns, from, to);
      String alias = "w" + parts.size();
      String name =
          session.create(
              parts.isEmpty()
                  ? new WorkTable(whole.name(), own, true, whole.searches())
                  : new WorkTable(whole.name() + parts.size(), own, true, List.of()));
      own.stream().skip(1).forEach(column -> selected.add(alias + "." + column.name()));
      tables.append(
          parts.isEmpty()
              ? name + " AS w0"
              : " INNER JOIN %s AS %s ON %s.n = w0.n".formatted(name, alias, alias));
      parts.add(new Part(name, from, to, new BulkLoad(session, name, own)));
    }
    joined =
        parts.size() == 1 ? parts.get(0).name() : "(SELECT " + selected + " FROM " + tables + ")";
  }

  /** The whole rows, for a FROM clause that gives them an alias. */
  String joined() {
    return joined;
  }

  List<String> parts() {
    return parts.stream().map(Part::name).toList();
  }

  void add(List<Cells> columns) throws SQLException {
    for (Part part : parts) {
      part.load().add(withNumber(columns, part.from(), part.to()));
    }
  }

  void flush() throws SQLException {
    for (Part part : parts) {
      part.load().flush();
    }
  }

  long count() {
    return parts.get(0).load().rows();
  }

  private static <T> List<T> withNumber(List<T> columns, int from, int to) {
    return Stream.concat(Stream.of(columns.get(0)), columns.subList(from, to).stream()).toList();
  }
}
