package io.flatbed.plugin.database.table;

import io.flatbed.api.data.Cells;
import io.flatbed.plugin.database.spi.TableColumn;
import io.flatbed.plugin.database.spi.WorkTable;
import io.flatbed.plugin.database.spi.session.Session;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The work tables of one target.
 *
 * <p>{@link #rows} has the delivery's rows: {@code n} and {@code last_n} number the run of input
 * rows that a staged row stands for, and {@code pn} is the {@code n} of its parent's. {@link
 * #repeats} pairs each row of a repeated key with the one that is kept. {@link #found} lists the
 * rows whose key the table has, and {@link #keys} what each row hands down to its children. Where
 * the table keeps versions, {@link #changed} lists the rows that differ from their current one.
 */
final class WorkTables {
  final Target target;

  final String repeats;
  final String found;
  final String keys;
  final String changed;

  /** The links of the tables below, by the name under which their values are handed down. */
  final Map<String, Target.Link> handedDown = new TreeMap<>();

  private final RowsTable load;
  private final boolean[] hasNulls;

  WorkTables(Target target, Target top, String prefix, Session session) throws SQLException {
    this.target = target;
    hasNulls = new boolean[target.fields().size()];

    target.andBelow().stream()
        .skip(1)
        .flatMap(below -> below.links().stream())
        .filter(link -> link.ancestor() <= target.position())
        .forEach(link -> handedDown.put(link.handedDown(top), link));

    String name = prefix + "_" + target.position();
    List<TableColumn> columns =
        new ArrayList<>(target.isChild() ? numbers("n", "last_n", "pn") : numbers("n", "last_n"));
    target
        .fields()
        .forEach(field -> columns.add(WorkTable.column(field.staged(), field.to().type())));
    List<String> key =
        Stream.concat(
                target.isChild() ? Stream.of("pn") : Stream.empty(),
                target.key().stream().map(Target.Field::staged))
            .toList();
    List<List<String>> searches =
        Stream.of(key, target.scope().stream().map(Target.Field::staged).toList())
            .filter(search -> !search.isEmpty())
            .toList();
    load = new RowsTable(new WorkTable(name + "_rows", columns, true, searches), session);

    boolean keyed = !target.key().isEmpty();
    repeats =
        keyed
            ? session.create(
                new WorkTable(
                    name + "_repeats", numbers("n", "kept"), true, List.of(List.of("kept"))))
            : "";
    found =
        keyed ? session.create(new WorkTable(name + "_found", numbers("n"), false, List.of())) : "";
    changed =
        target.versioning() == null
            ? ""
            : session.create(
                new WorkTable(name + "_changed", numbers("n", "anew"), true, List.of()));
    List<TableColumn> keyColumns = new ArrayList<>(numbers("n"));
    handedDown.forEach((column, link) -> keyColumns.add(WorkTable.column(column, link.type())));
    keys =
        target.children().isEmpty()
            ? ""
            : session.create(
                new WorkTable(
                    name + "_keys",
                    keyColumns,
                    false,
                    handedDown.keySet().stream().map(List::of).toList()));
  }

  /**
   * Stages a batch. Under a key, neighbours that are the same are staged once, which spares the
   * database most of a parent's repeats.
   *
   * @param parents for each row, the number of its parent's staged row
   * @return the same for this table's children
   */
  long[] add(TargetRows batch, long firstNumber, long[] parents) throws SQLException {
    int size = batch.wanted().size();
    boolean keyed = !repeats.isEmpty();
    long[] own = new long[size];
    int[] firsts = new int[size];
    int[] lasts = new int[size];
    int runs = 0;
    for (int row = 0; row < size; row++) {
      if (batch.has(row)) {
        if (!(keyed
            && row > 0
            && batch.has(row - 1)
            && parents[row] == parents[row - 1]
            && batch.same(row, row - 1))) {
          firsts[runs++] = row;
        }
        lasts[runs - 1] = row;
        own[row] = firstNumber + firsts[runs - 1];
      }
    }
    if (runs > 0) {
      int[] staged = Arrays.copyOf(firsts, runs);
      List<Cells> columns = new ArrayList<>();
      columns.add(Cells.numbers(runs, run -> firstNumber + firsts[run]));
      columns.add(Cells.numbers(runs, run -> firstNumber + lasts[run]));
      if (target.isChild()) {
        columns.add(Cells.numbers(runs, run -> parents[firsts[run]]));
      }
      for (Target.Field field : target.fields()) {
        Cells cells = batch.values().get(field.index()).select(staged);
        hasNulls[field.index()] |=
            (field.inKey() || field.inScope()) && IntStream.range(0, runs).anyMatch(cells::isNull);
        columns.add(cells);
      }
      load.add(columns);
    }
    return own;
  }

  String rows() {
    return load.joined();
  }

  /** The work tables over which {@link #rows} are spread. The first has their numbers. */
  List<String> parts() {
    return load.parts();
  }

  void flush() throws SQLException {
    load.flush();
  }

  long count() {
    return load.count();
  }

  /** Whether a field may have had a null; if not, a plain equals sign will do. */
  boolean hasNulls(Target.Field field) {
    return hasNulls[field.index()] || !(field.inKey() || field.inScope());
  }

  private static List<TableColumn> numbers(String... names) {
    return Stream.of(names).map(WorkTable::number).toList();
  }
}
