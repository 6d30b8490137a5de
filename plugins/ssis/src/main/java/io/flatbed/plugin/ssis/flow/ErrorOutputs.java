package io.flatbed.plugin.ssis.flow;

import io.flatbed.api.option.Template;
import io.flatbed.plugin.ssis.draft.Difference;
import io.flatbed.plugin.ssis.draft.Options;
import io.flatbed.plugin.ssis.draft.PipelineDraft;
import io.flatbed.plugin.ssis.model.Component;
import io.flatbed.plugin.ssis.model.Component.Port;
import io.flatbed.plugin.ssis.scope.FilePaths;
import io.flatbed.plugin.ssis.scope.Scope;
import io.flatbed.plugin.ssis.sql.TableRef;
import io.flatbed.plugin.ssis.support.Obstacle;
import io.flatbed.plugin.ssis.support.Texts;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Turns an error output, and what only keeps its rows, into {@code rejects}. */
final class ErrorOutputs {
  private static final Set<Component.Kind> KEEPERS =
      EnumSet.of(
          Component.Kind.UNION_ALL,
          Component.Kind.MULTICAST,
          Component.Kind.ROW_COUNT,
          Component.Kind.DERIVED_COLUMN,
          Component.Kind.DATA_CONVERSION,
          Component.Kind.COPY_COLUMN,
          Component.Kind.FLAT_FILE_DESTINATION,
          Component.Kind.EXCEL_DESTINATION,
          Component.Kind.DATABASE_DESTINATION);

  private final FlowGraph graph;

  /** Those that see nothing but bad rows. */
  private final Set<String> belowErrors = new HashSet<>();

  ErrorOutputs(FlowGraph graph) {
    this.graph = graph;
    for (Component component : graph.inOrder()) {
      List<FlowGraph.End> feeders = graph.feeders(component);
      if (!feeders.isEmpty()
          && feeders.stream()
              .allMatch(
                  end ->
                      belowErrors.contains(end.component().id())
                          || isError(end.component(), end.port()))) {
        belowErrors.add(component.id());
      }
    }
  }

  void translate(Visit visit, Function<Component, Scope> scopes) {
    Component component = visit.component();
    PipelineDraft pipeline = visit.route().pipeline;
    for (Port output : component.outputs()) {
      if (!isError(component, output)) {
        continue;
      } else if (!component.redirects()) {
        graph.below(output).stream()
            .filter(keeper -> belowErrors.contains(keeper.id()))
            .forEach(
                keeper ->
                    scopes
                        .apply(keeper)
                        .item()
                        .became("nothing of " + component.name() + ", which redirects no row"));
        continue;
      }
      pipeline.rejects.with("allow", "all");
      visit.differs(Difference.REJECTS);
      for (Component keeper : graph.below(output)) {
        Scope scope = scopes.apply(keeper);
        if (!belowErrors.contains(keeper.id())) {
          pipeline.block(
              visit.scope().item(),
              new Obstacle(
                  "Bad rows that go on",
                  "its bad rows join the good ones again; mend them beforehand, as with invalid:"
                      + " empty"));
          break;
        }
        try {
          keep(keeper, pipeline.rejects, scope);
        } catch (Obstacle obstacle) {
          pipeline.block(scope.item(), obstacle);
        }
      }
    }
  }

  private void keep(Component keeper, Options rejects, Scope scope) {
    if (!KEEPERS.contains(keeper.kind())) {
      throw Components.unknown(keeper, graph);
    } else if (keeper.kind() == Component.Kind.DATABASE_DESTINATION) {
      TableRef table = Access.ofDestination(keeper, scope).table();
      rejects.with(
          "table",
          new TableRef(
                  scope.project().trial
                      ? List.of(table.table() + "_rejects")
                      : List.of(table.schema(), table.table() + "_rejects"))
              .toString());
    } else if (keeper.kind().isDestination()) {
      Template path = FilePaths.output(FilePaths.of(scope.connection(keeper.connections()), scope));
      rejects.with("path", Template.parse(Texts.spell(path).replaceFirst("(\\.\\w+)?$", ".csv")));
    }
    scope.item().became("rejects");
  }

  private boolean isError(Component component, Port output) {
    return output.isError()
        && !Lookups.unmatchedOutput(component, graph).equals(Optional.of(output));
  }
}
