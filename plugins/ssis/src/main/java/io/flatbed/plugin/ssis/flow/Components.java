package io.flatbed.plugin.ssis.flow;

import static java.util.stream.Collectors.joining;

import io.flatbed.plugin.ssis.expression.Value;
import io.flatbed.plugin.ssis.model.Component;
import io.flatbed.plugin.ssis.model.Component.Column;
import io.flatbed.plugin.ssis.model.DataType;
import io.flatbed.plugin.ssis.support.Obstacle;
import io.flatbed.plugin.ssis.support.Texts;
import java.util.List;

/** Says which translation each kind of component gets. */
final class Components {
  private Components() {}

  static List<Visit.Exit> convert(Visit visit) {
    return switch (visit.component().kind()) {
      case FLAT_FILE_SOURCE -> FileSources.flatFile(visit);
      case EXCEL_SOURCE -> FileSources.workbook(visit);
      case DATABASE_SOURCE -> Query.source(visit);
      case FLAT_FILE_DESTINATION -> FileDestinations.flatFile(visit);
      case EXCEL_DESTINATION -> FileDestinations.workbook(visit);
      case DATABASE_DESTINATION -> TableDestinations.insert(visit);
      case COMMAND -> TableDestinations.update(visit);
      case DERIVED_COLUMN -> DerivedColumns.derive(visit);
      case CHARACTER_MAP -> DerivedColumns.mapCharacters(visit);
      case DATA_CONVERSION -> Conversions.convert(visit);
      case COPY_COLUMN -> Conversions.copy(visit);
      case CONDITIONAL_SPLIT -> Splits.split(visit);
      case MULTICAST -> visit.onward("a branch for each of its outputs");
      case UNION_ALL, MERGE -> List.of(new Visit.Exit(visit.output(), visit.row()));
      case LOOKUP -> Lookups.lookUp(visit);
      case MERGE_JOIN -> MergeJoins.join(visit);
      case SORT -> Reshaping.sort(visit);
      case AGGREGATE -> Reshaping.aggregate(visit);
      case UNPIVOT -> Reshaping.unpivot(visit);
      case ROW_COUNT -> count(visit);
      case SLOWLY_CHANGING_DIMENSION -> Dimensions.translate(visit);
      case CACHE, SCRIPT, OTHER -> throw unknown(visit.component(), visit.graph());
    };
  }

  static Obstacle unknown(Component component, FlowGraph graph) {
    if (component.kind() != Component.Kind.SCRIPT) {
      return new Obstacle(
          component.title(),
          "Flatbed has nothing like it here; do it in SQL, or in a plugin (docs/plugins.md)");
    }
    String reads =
        component.inputs().stream()
            .flatMap(input -> input.columns().stream())
            .map(
                column ->
                    graph.nameOf(column.lineage()) + (column.isReplaced() ? " (changed)" : ""))
            .collect(joining(", "));
    String gives =
        component.results().stream()
            .flatMap(output -> output.columns().stream())
            .map(Column::name)
            .distinct()
            .collect(joining(", "));
    return new Obstacle(
        component.title(),
        "it reads %s and adds %s; write it as steps, or as a plugin (docs/plugins.md)"
            .formatted(reads.isEmpty() ? "no column" : reads, gives.isEmpty() ? "none" : gives));
  }

  /** A notifier knows how many records were read, but not how many passed some point. */
  private static List<Visit.Exit> count(Visit visit) {
    String variable = visit.component().settings().text("VariableName");
    if (visit.row().isWhole()
        && visit.graph().sources().size() == 1
        && visit.graph().inOrder().stream().noneMatch(Component::redirects)) {
      visit.scope().assign(variable, new Value(Texts.placeholder("read"), DataType.INTEGER));
    } else {
      visit.scope().forget(variable);
    }
    return visit.onward("the counts of each delivery");
  }
}
