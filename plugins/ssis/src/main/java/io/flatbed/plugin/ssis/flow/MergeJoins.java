package io.flatbed.plugin.ssis.flow;

import io.flatbed.plugin.ssis.draft.Difference;
import io.flatbed.plugin.ssis.draft.InputFile;
import io.flatbed.plugin.ssis.draft.Naming;
import io.flatbed.plugin.ssis.draft.Options;
import io.flatbed.plugin.ssis.draft.Script;
import io.flatbed.plugin.ssis.draft.Step;
import io.flatbed.plugin.ssis.expression.Formula;
import io.flatbed.plugin.ssis.model.Component;
import io.flatbed.plugin.ssis.model.Component.Column;
import io.flatbed.plugin.ssis.model.Component.Port;
import io.flatbed.plugin.ssis.model.DataType;
import io.flatbed.plugin.ssis.scope.FilePaths;
import io.flatbed.plugin.ssis.scope.Scope;
import io.flatbed.plugin.ssis.support.Obstacle;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Merge Join, as a lookup in the side that comes straight from a source. */
final class MergeJoins {
  private static final int LEFT_OUTER = 1;
  private static final int INNER = 2;

  /**
   * The side that is looked in.
   *
   * @param chain its source, and perhaps a Sort
   */
  record Side(Port input, List<Component> chain) {}

  private MergeJoins() {}

  static Optional<Side> referenceSide(Component join, FlowGraph graph) {
    int type = join.settings().number("JoinType");
    if (join.kind() != Component.Kind.MERGE_JOIN
        || join.inputs().size() != 2
        || (type != LEFT_OUTER && type != INNER)) {
      return Optional.empty();
    }
    return Stream.of(join.inputs().get(1), join.inputs().get(0))
        .limit(type == INNER ? 2 : 1)
        .flatMap(input -> side(input, graph).stream())
        .min(
            Comparator.comparing(
                side -> side.chain().get(0).kind() != Component.Kind.DATABASE_SOURCE));
  }

  private static Optional<Side> side(Port input, FlowGraph graph) {
    List<Component> chain =
        new ArrayList<>(
            graph
                .feeder(input)
                .filter(end -> !end.port().isError())
                .map(FlowGraph.End::component)
                .stream()
                .toList());
    if (chain.size() == 1
        && chain.get(0).kind() == Component.Kind.SORT
        && !chain.get(0).settings().isSet("EliminateDuplicates")) {
      graph.feeders(chain.get(0)).stream()
          .filter(end -> !end.port().isError())
          .forEach(end -> chain.add(0, end.component()));
    }
    return Optional.of(new Side(input, chain))
        .filter(
            any ->
                !chain.isEmpty()
                    && !chain.get(0).redirects()
                    && (chain.get(0).kind() == Component.Kind.DATABASE_SOURCE
                        || chain.get(0).kind() == Component.Kind.FLAT_FILE_SOURCE));
  }

  static List<Visit.Exit> join(Visit visit) {
    Component join = visit.component();
    Row row = visit.row();
    Side side =
        referenceSide(join, visit.graph())
            .orElseThrow(
                () ->
                    unfit(
                        "it is a full outer join, or neither side that could be looked in comes"
                            + " straight from a query or a file"));
    Port own = join.inputs().get(join.inputs().get(0).id().equals(side.input().id()) ? 1 : 0);
    Options options = where(side.chain().get(0), visit);
    Map<String, String> match = new LinkedHashMap<>();
    for (int position = 1; position <= join.settings().number("NumKeyColumns", 1); position++) {
      Column key = original(keyAt(position, side.input(), visit.graph()), side, visit.graph());
      match.put(key.name(), row.field(keyAt(position, own, visit.graph())).name());
    }
    Map<String, String> take = new LinkedHashMap<>();
    Map<String, Row.Field> outputs = new LinkedHashMap<>();
    List<Step> conversions = new ArrayList<>();
    for (Column column :
        visit.output().columns().stream()
            .filter(output -> visit.isWanted(output.lineage()))
            .toList()) {
      Optional<String> theirs = lineageAt(side.input(), column.reference("InputColumnID"));
      if (theirs.isEmpty()) {
        outputs.put(
            column.lineage(),
            row.field(
                lineageAt(own, column.reference("InputColumnID")).orElseThrow(FlowGraph::damaged)));
        continue;
      }
      String name = row.addColumn(column.name());
      take.put(name, original(theirs.get(), side, visit.graph()).name());
      outputs.put(column.lineage(), new Row.Field(name, column.type(), true));
      if (options.has("file") && !column.type().isText()) {
        conversions.add(
            ColumnTypes.step(name, ColumnTypes.conversion(DataType.TEXT, column, visit.scope())));
      }
    }
    Optional<String> found =
        join.settings().number("JoinType") == INNER
            ? Optional.of(row.addColumn(Naming.word(join.name()) + "_found"))
            : Optional.empty();
    found.ifPresent(
        name ->
            take.put(name, match.keySet().stream().findFirst().orElseThrow(FlowGraph::damaged)));
    row.steps.add(
        new Step(
            "lookup",
            options
                .with("match", match)
                .withAny("take", take)
                .with("missing", "empty")
                .with("several", "all")));
    found.ifPresent(
        name ->
            row.steps.add(
                Step.filter(Formula.column(name, DataType.TEXT, true).isNull().not().code())));
    row.steps.addAll(conversions);
    row.fields.clear();
    row.fields.putAll(outputs);
    visit.differs(Difference.LOOKUP);
    return visit.onward("lookup, as a join");
  }

  private static Options where(Component source, Visit visit) {
    Scope scope = visit.scope();
    if (source.kind() == Component.Kind.DATABASE_SOURCE) {
      Query query = Query.of(source, scope);
      visit.route().queries.add(new Script(query.connection(), query.sql()));
      return Options.none()
          .withAny("connection", scope.named(query.connection()))
          .with("query", scope.spell(query.sql()));
    }
    FlatFile file = FlatFile.of(scope.connection(source.connections()), scope);
    InputFile input = FilePaths.input(file.path(), scope);
    if (!input.isOneName()
        || !file.hasHeader()
        || !file.isDelimited()
        || !file.delimiter().matches("[,;|\t]")
        || file.settings().number("HeaderRowsToSkip") > 0) {
      throw unfit("the file to look in is not one delimited file with a header");
    }
    visit.differs(Difference.LOOKUP_FILE);
    return Options.of("file", FilePaths.INBOX + input.mask());
  }

  private static String keyAt(int position, Port input, FlowGraph graph) {
    Column key =
        input.columns().stream()
            .map(column -> graph.declared(column.lineage()))
            .filter(column -> Math.abs(column.settings().number("sortKeyPosition")) == position)
            .findFirst()
            .orElseThrow(FlowGraph::damaged);
    if (key.settings().number("comparisonFlags") != 0) {
      throw unfit("it compares its keys loosely");
    }
    return key.lineage();
  }

  /** The column of the query or the file. */
  private static Column original(String lineage, Side side, FlowGraph graph) {
    Column column =
        graph.declared(
            side.chain().size() == 1 ? lineage : graph.declared(lineage).reference("SortColumnId"));
    return side.chain().get(0).results().stream()
        .flatMap(output -> output.externalOf(column).stream())
        .findFirst()
        .orElse(column);
  }

  private static Optional<String> lineageAt(Port input, String columnId) {
    return input.columns().stream()
        .filter(column -> column.id().equals(columnId))
        .map(Column::lineage)
        .findFirst();
  }

  private static Obstacle unfit(String fact) {
    return new Obstacle("Merge Join", fact + "; load both sides, and join them in SQL");
  }
}
