package io.flatbed.plugin.ssis.flow;

import io.flatbed.plugin.ssis.draft.Difference;
import io.flatbed.plugin.ssis.model.Component;
import io.flatbed.plugin.ssis.model.Component.Port;
import io.flatbed.plugin.ssis.model.ConnectionManager;
import io.flatbed.plugin.ssis.scope.Scope;
import java.util.List;

/** One component, as the rows of one way reach it. */
record Visit(Component component, Row row, Route route, FlowGraph graph, Scope scope) {
  /** Rows that leave by an output. */
  record Exit(Port output, Row row) {}

  Port input() {
    return component.inputs().stream().findFirst().orElseThrow(FlowGraph::damaged);
  }

  Port output() {
    return component.results().stream().findFirst().orElseThrow(FlowGraph::damaged);
  }

  /** The rows go on as they are now. */
  List<Exit> onward(String fate) {
    scope.item().became(fate);
    return component.results().stream().map(output -> new Exit(output, row.copy())).toList();
  }

  /** Where nothing is written, every column is shown. */
  boolean isWanted(String lineage) {
    return graph.isWantedAfter(component, lineage) || !graph.leadsSomewhere(component);
  }

  /**
   * Forgets the columns that only this component has wanted, so that their names can be used again.
   */
  void forgetUnwanted() {
    row.fields.keySet().removeIf(lineage -> !isWanted(lineage));
  }

  /** Whether another way may yet be joined to this one, and need the values that it came with. */
  boolean mayRejoin() {
    return !row.turns.isEmpty() && graph.below(component).stream().anyMatch(Unions::isUnion);
  }

  ConnectionManager connection() {
    return scope.connection(component.connections());
  }

  void differs(Difference difference) {
    scope.differs(difference);
  }
}
