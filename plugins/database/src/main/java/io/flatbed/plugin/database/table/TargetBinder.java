package io.flatbed.plugin.database.table;

import io.flatbed.api.Conditions;
import io.flatbed.api.Context;
import io.flatbed.api.convert.Conversion;
import io.flatbed.api.convert.Converter;
import io.flatbed.api.data.Column;
import io.flatbed.api.data.Names;
import io.flatbed.api.data.Schema;
import io.flatbed.api.problem.PipelineException;
import io.flatbed.api.problem.Problem;
import io.flatbed.api.problem.RejectedException;
import io.flatbed.api.problem.Spelling;
import io.flatbed.plugin.database.spi.Table;
import io.flatbed.plugin.database.spi.TableColumn;
import io.flatbed.plugin.database.spi.session.Session;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Works out, before a row moves, which incoming column goes where in a sink's tables. */
final class TargetBinder {
  static final String UNKNOWN_COLUMN = "unknown-column";

  private record Ancestor(int position, TableOptions options, Table table) {}

  private final Session session;
  private final Schema input;
  private final Context context;
  private final Set<Column> placed = new HashSet<>();
  private final List<Problem> problems = new ArrayList<>();
  private final Set<TableColumn> absent = new HashSet<>();
  private int positions;

  TargetBinder(Session session, Schema input, Context context) {
    this.session = session;
    this.input = input;
    this.context = context;
  }

  Target bind(TableSink sink) throws SQLException {
    Target plain = bind(sink.table(), Mode.APPEND, sink.scope(), List.of());
    Target top = sink.history() == null ? plain : plain.with(versioning(sink.history(), plain));
    if (sink.table().columns().isEmpty()) {
      List<String> names = top.table().columns().stream().map(TableColumn::name).toList();
      problems.addAll(
          0,
          input.columns().stream()
              .filter(column -> !placed.contains(column))
              .map(
                  column ->
                      new Problem(
                          column.name(),
                          UNKNOWN_COLUMN,
                          "has no place in "
                              + top.name()
                              + "; rename it, or map it with columns or map-headers; "
                              + Spelling.hint(column.name(), names),
                          "is not a known column; use the agreed headers"))
              .toList());
    }
    if (!problems.isEmpty()) {
      throw new RejectedException(problems);
    }
    return top;
  }

  private Target bind(
      TableOptions options, Mode inherited, List<String> scope, List<Ancestor> ancestors)
      throws SQLException {
    int position = positions++;
    Mode mode = options.modeUnder(inherited);
    Table table = session.require(options.name());
    List<Target.Link> links = links(options, table, ancestors);
    List<Target.Field> fields = fields(options, table, links, scope);
    checkFilled(options, mode.strategy().inserts(), table, fields, links);

    List<Ancestor> line =
        Stream.concat(ancestors.stream(), Stream.of(new Ancestor(position, options, table)))
            .toList();
    List<Target> children = new ArrayList<>();
    for (TableOptions child : options.children()) {
      children.add(bind(child, mode, List.of(), line));
    }
    String when = options.when();
    return new Target(
        position,
        ancestors.isEmpty() ? -1 : ancestors.get(ancestors.size() - 1).position(),
        options,
        mode.strategy(),
        table,
        fields,
        links,
        when == null
            ? null
            : context.extension(Conditions.class, Conditions.STANDARD).bind(when, input, context),
        children,
        null);
  }

  private Target.Versioning versioning(HistoryOptions options, Target target) {
    Table table = target.table();
    TableColumn from = table.column(options.from());
    TableColumn to = table.column(options.to());
    if (!to.nullable()) {
      throw new PipelineException(
          target.name() + "." + to.name() + " is null in a current row; let the column take nulls");
    }
    Set<TableColumn> others = new LinkedHashSet<>(table.columns());
    for (Target.Field field : target.fields()) {
      others.remove(field.to());
      if (field.to().equals(from) || field.to().equals(to)) {
        problems.add(
            Problem.inColumn(
                field.from().name(),
                "generated-column",
                target.name()
                    + "."
                    + field.to().name()
                    + " is set by the history; leave the column out"));
      }
    }
    others.removeIf(
        column ->
            column.equals(from)
                || column.equals(to)
                || !(column.fill() == TableColumn.Fill.NOTHING
                    || (column.fill() == TableColumn.Fill.DEFAULT && absent.contains(column))));
    List<TableColumn> tracked = options.track().stream().map(table::column).toList();
    return new Target.Versioning(
        from,
        to,
        target.others().stream()
            .filter(field -> tracked.isEmpty() || tracked.contains(field.to()))
            .toList(),
        List.copyOf(others));
  }

  private List<Target.Field> fields(
      TableOptions options, Table table, List<Target.Link> links, List<String> scope) {
    Map<TableColumn, Column> sources = sources(options, table, links);
    List<TableColumn> key = options.key().stream().map(table::column).toList();
    List<TableColumn> scoped = scope.stream().map(table::column).toList();
    placed.addAll(sources.values());
    sources.forEach(
        (to, from) -> {
          if (from.absent()) {
            absent.add(to);
          }
        });
    sources.values().removeIf(Column::absent);
    Stream.concat(key.stream(), scoped.stream())
        .distinct()
        .filter(column -> !sources.containsKey(column))
        .forEach(
            column ->
                problems.add(
                    Problem.inColumn(
                        column.name(),
                        "missing-column",
                        "is in the key or scope of "
                            + options.name()
                            + ", but the delivery has no such column; add it")));

    List<Target.Field> fields = new ArrayList<>();
    sources.forEach(
        (to, from) -> {
          Conversion conversion =
              Conversion.strict(
                  from.name(),
                  to.type().holds(),
                  options.name() + "." + to.name(),
                  to.type().restrictions());
          Converter converter =
              context.converter(
                  new Column(fields.size(), from.name(), from.type(), false), conversion);
          fields.add(
              new Target.Field(
                  fields.size(), from, to, converter, key.contains(to), scoped.contains(to)));
        });
    return fields;
  }

  private Map<TableColumn, Column> sources(
      TableOptions options, Table table, List<Target.Link> links) {
    Set<TableColumn> linked = links.stream().map(Target.Link::column).collect(Collectors.toSet());
    Map<TableColumn, Column> sources = new LinkedHashMap<>();
    options
        .columns()
        .forEach(
            (name, from) -> {
              TableColumn to = table.column(name);
              if (linked.contains(to) || sources.put(to, input.column(from)) != null) {
                throw new PipelineException(
                    options.name()
                        + "."
                        + to.name()
                        + " would be filled twice; take it out of columns");
              }
            });
    if (options.columns().isEmpty()) {
      Map<String, Long> namesakes =
          table.columns().stream()
              .collect(Collectors.groupingBy(to -> Names.key(to.name()), Collectors.counting()));
      for (TableColumn to : table.columns()) {
        // Of a table's columns whose names match each other, only the one spelled alike is filled.
        boolean alone = namesakes.getOrDefault(Names.key(to.name()), 0L) == 1;
        Optional<Column> from =
            alone
                ? input.find(to.name())
                : input.matching(to.name()).stream()
                    .filter(column -> column.name().equals(to.name()))
                    .findFirst();
        from.filter(column -> !linked.contains(to)).ifPresent(column -> sources.put(to, column));
      }
    }
    return sources;
  }

  private void checkFilled(
      TableOptions options,
      WriteStrategy.Inserts inserts,
      Table table,
      List<Target.Field> fields,
      List<Target.Link> links) {
    for (Target.Field field : fields) {
      boolean written = inserts != WriteStrategy.Inserts.NOTHING || !field.inKey();
      String column = options.name() + "." + field.to().name();
      if (written && field.to().fill() == TableColumn.Fill.COMPUTED) {
        problems.add(
            Problem.inColumn(
                field.from().name(),
                "generated-column",
                column + " is computed by the database; leave the column out"));
      } else if (written
          && field.to().fill() == TableColumn.Fill.IDENTITY
          && !options.keepIdentity()) {
        problems.add(
            Problem.inColumn(
                    field.from().name(),
                    "generated-column",
                    column + " is numbered by the database; leave the column out")
                .withAdvice("or set keep-identity: true"));
      }
    }
    Set<TableColumn> filled =
        Stream.concat(
                fields.stream().map(Target.Field::to), links.stream().map(Target.Link::column))
            .collect(Collectors.toSet());
    for (TableColumn column : table.columns()) {
      if (inserts == WriteStrategy.Inserts.EVERY_ROW
          && !column.nullable()
          && column.fill() == TableColumn.Fill.NOTHING
          && !filled.contains(column)) {
        problems.add(
            Problem.inColumn(
                column.name(),
                "missing-column",
                "is needed by "
                    + options.name()
                    + ", but the delivery has no such column; add it"));
      }
    }
    if (fields.isEmpty() && problems.isEmpty() && links.isEmpty()) {
      problems.add(
          Problem.of(
              "missing-column",
              "the delivery has no column of " + options.name() + "; check its header"));
    }
  }

  /**
   * A child takes the key of each ancestor that it has a foreign key to, and must have its
   * parent's.
   */
  private static List<Target.Link> links(
      TableOptions options, Table table, List<Ancestor> ancestors) {
    Map<TableColumn, Target.Link> links = new LinkedHashMap<>();
    for (int above = ancestors.size() - 1; above >= 0; above--) {
      Ancestor ancestor = ancestors.get(above);
      boolean isParent = above == ancestors.size() - 1;
      List<Table.ForeignKey> keys =
          table.foreignKeys().stream()
              .filter(key -> key.parent().equals(ancestor.table().sql()))
              .toList();
      if (isParent && options.parent() != null) {
        keys = List.of(namedKey(table.column(options.parent()), keys, ancestor));
      }
      if (isParent && keys.size() != 1) {
        throw new PipelineException(
            "%s has %s foreign key to %s; name the column that takes its key with parent: COLUMN"
                .formatted(
                    options.name(),
                    keys.isEmpty() ? "no" : "more than one",
                    ancestor.options().name()));
      }
      if (keys.size() == 1) {
        keys.get(0)
            .columns()
            .forEach(
                (own, theirs) ->
                    links.computeIfAbsent(
                        table.column(own),
                        column ->
                            new Target.Link(
                                column, ancestor.position(), ancestor.table().column(theirs))));
      }
    }
    return List.copyOf(links.values());
  }

  private static Table.ForeignKey namedKey(
      TableColumn column, List<Table.ForeignKey> keys, Ancestor parent) {
    return keys.stream()
        .filter(key -> key.columns().containsKey(column.name()))
        .findFirst()
        .orElseGet(
            () -> {
              List<String> identity =
                  parent.table().columns().stream()
                      .filter(own -> own.fill() == TableColumn.Fill.IDENTITY)
                      .map(TableColumn::name)
                      .toList();
              List<String> key =
                  parent.table().primaryKey().size() == 1 ? parent.table().primaryKey() : identity;
              if (key.size() != 1) {
                throw new PipelineException(
                    parent.options().name()
                        + " has no identity or one-column primary key for its children to take");
              }
              return new Table.ForeignKey(parent.table().sql(), Map.of(column.name(), key.get(0)));
            });
  }
}
