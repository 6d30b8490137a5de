package io.flatbed.plugin.ssis.flow;

import io.flatbed.plugin.ssis.draft.Difference;
import io.flatbed.plugin.ssis.draft.Options;
import io.flatbed.plugin.ssis.model.Component;
import io.flatbed.plugin.ssis.model.Component.Column;
import io.flatbed.plugin.ssis.model.Component.Port;
import io.flatbed.plugin.ssis.model.Settings;
import io.flatbed.plugin.ssis.sql.SqlScript;
import io.flatbed.plugin.ssis.sql.TableRef;
import io.flatbed.plugin.ssis.sql.UpdateCommand;
import io.flatbed.plugin.ssis.support.Obstacle;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Slowly Changing Dimension, with the components that its wizard puts below it, as one table's
 * mode.
 */
final class Dimensions {
  private static final int NEW = 1;
  private static final int CHANGING = 3;
  private static final int HISTORICAL = 4;
  private static final int INFERRED = 5;

  private static final int KEY_COLUMN = 1;
  private static final int HISTORICAL_COLUMN = 3;
  private static final int FIXED_COLUMN = 4;

  private static final Pattern CURRENT_ROW =
      Pattern.compile("(?i)\\s*\\[([^]]+)] IS NOT NULL AND \\[([^]]+)] IS NULL\\s*");

  private Dimensions() {}

  /** The new rows' way leads to the table. The other ways are only checked. */
  static List<Visit.Exit> translate(Visit visit) {
    Settings settings = visit.component().settings();
    List<Port> outputs = visit.component().results();
    FlowGraph graph = visit.graph();
    require(
        outputs.size() > INFERRED
            && settings.text("InferredMemberIndicator").isEmpty()
            && columns(visit, FIXED_COLUMN).isEmpty(),
        "it has fixed attributes or inferred members");
    List<Component> inserting = graph.below(outputs.get(NEW));
    Component destination =
        inserting.stream()
            .filter(component -> component.kind() == Component.Kind.DATABASE_DESTINATION)
            .findFirst()
            .orElseThrow(() -> unfit("its new rows reach no table"));
    TableRef table = Access.ofDestination(destination, visit.scope()).table();
    List<String> key = columns(visit, KEY_COLUMN);
    List<String> tracked = columns(visit, HISTORICAL_COLUMN);
    Matcher current = CURRENT_ROW.matcher(settings.text("CurrentRowWhere"));
    require(
        tracked.isEmpty()
            ? settings.text("CurrentRowWhere").isBlank()
            : current.matches() && graph.reader(outputs.get(HISTORICAL)).isPresent(),
        "it tells a current row by other means than a start and an end date");
    boolean updates = graph.reader(outputs.get(CHANGING)).isPresent();
    require(
        tracked.isEmpty() || !updates || !settings.isSet("UpdateChangingAttributeHistory"),
        "it changes past rows too");
    require(
        SqlScript.of(settings.text("SqlCommand")).mentions(table),
        "it looks in one table and writes another");
    List<String> known = new ArrayList<>(columns(visit, -1));
    List<String> dates =
        tracked.isEmpty() ? List.of() : List.of(current.group(1), current.group(2));
    known.addAll(dates);
    List<Component> others =
        graph.below(visit.component()).stream()
            .filter(component -> !inserting.contains(component))
            .toList();
    for (Component other : others) {
      require(
          other.kind() == Component.Kind.DERIVED_COLUMN
              || (other.kind() == Component.Kind.COMMAND
                  && UpdateCommand.parse(SqlScript.of(other.settings().text("SqlCommand")))
                      .filter(
                          update ->
                              update.table().isSameAs(table)
                                  && known.containsAll(update.parameters())
                                  && known.containsAll(update.stamped()))
                      .isPresent()),
          "more than its wizard's components follow it");
    }
    require(
        inserting.stream()
            .allMatch(
                component ->
                    component.equals(destination)
                        || Unions.isUnion(component)
                        || component.kind() == Component.Kind.DERIVED_COLUMN),
        "more than its wizard's components follow it");
    Port input = destination.inputs().get(0);
    for (Column column : input.columns()) {
      String name = input.externalOf(column).orElseThrow(FlowGraph::damaged).name();
      require(known.contains(name), "its new rows get a column that changed ones do not");
      if (dates.contains(name)) {
        graph.passOver(column);
      }
    }

    Row row = visit.row();
    row.writing =
        Options.of("mode", !tracked.isEmpty() ? "history" : updates ? "upsert" : "insert-new")
            .with("key", key)
            .with("repeats", "last");
    if (!tracked.isEmpty()) {
      row.writing.with(
          "history",
          Options.of("from", dates.get(0)).with("to", dates.get(1)).with("track", tracked));
    }
    visit.differs(Difference.UPSERT);
    visit.scope().item().became("the table's mode " + row.writing.entries().get("mode"));
    return List.of(new Visit.Exit(outputs.get(NEW), row));
  }

  /** The table's columns of one role, or of any. */
  private static List<String> columns(Visit visit, int role) {
    return visit.input().columns().stream()
        .filter(column -> role < 0 || column.settings().number("ColumnType") == role)
        .flatMap(column -> visit.input().externalOf(column).stream())
        .map(Column::name)
        .toList();
  }

  private static void require(boolean fits, String fact) {
    if (!fits) {
      throw unfit(fact);
    }
  }

  private static Obstacle unfit(String fact) {
    return new Obstacle(
        "Slowly Changing Dimension", fact + "; see mode history in the manual, or do it in SQL");
  }
}
