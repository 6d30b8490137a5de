package io.flatbed.plugin.ssis.flow;

import io.flatbed.plugin.ssis.draft.Difference;
import io.flatbed.plugin.ssis.draft.Naming;
import io.flatbed.plugin.ssis.draft.Options;
import io.flatbed.plugin.ssis.draft.Script;
import io.flatbed.plugin.ssis.draft.Step;
import io.flatbed.plugin.ssis.expression.Formula;
import io.flatbed.plugin.ssis.model.Component;
import io.flatbed.plugin.ssis.model.Component.Column;
import io.flatbed.plugin.ssis.model.Component.Port;
import io.flatbed.plugin.ssis.model.DataType;
import io.flatbed.plugin.ssis.model.Settings;
import io.flatbed.plugin.ssis.scope.Database;
import io.flatbed.plugin.ssis.scope.Scope;
import io.flatbed.plugin.ssis.sql.SqlScript;
import io.flatbed.plugin.ssis.sql.TableRef;
import io.flatbed.plugin.ssis.support.Obstacle;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Lookup, and the Cache Transform that may feed one. */
final class Lookups {
  private static final Pattern REFERENCE_COLUMN =
      Pattern.compile(
          "<referenceColumn name=\"([^\"]*)\" dataType=\"(\\w+)\" length=\"(\\d{1,9})\""
              + " precision=\"(\\d{1,9})\" scale=\"(\\d{1,9})\"");

  private Lookups() {}

  /** A lookup can run the query itself. */
  static void fillCache(Component source, Component cache, Scope sourceScope, Scope scope) {
    Query query = Query.of(source, sourceScope);
    Map<String, String> columns = new HashMap<>();
    for (Column column : cache.inputs().get(0).columns()) {
      Column read =
          Optional.ofNullable(query.columns().get(column.lineage()))
              .orElseThrow(FlowGraph::damaged);
      columns.put(column.settings().text("CacheColumnName"), read.name());
    }
    scope
        .caches()
        .put(
            scope.connection(cache.connections()),
            new Scope.Cache(query.connection(), query.sql(), columns));
    sourceScope.item().became("the query of each lookup that uses its cache");
    scope.item().became("nothing, since a lookup keeps its own rows");
  }

  static List<Visit.Exit> lookUp(Visit visit) {
    Scope scope = visit.scope();
    Row row = visit.row();
    Settings settings = scope.settle(visit.component().settings(), "SqlCommand", "SqlCommandParam");
    Scope.Cache reference = reference(visit, settings);
    Map<String, String> match = new LinkedHashMap<>();
    Options required = Options.none();
    for (Column column : visit.input().columns()) {
      String key = column.settings().text("JoinToReferenceColumn");
      if (!key.isEmpty()) {
        Row.Field field = row.field(column.lineage());
        match.put(reference.columns().getOrDefault(key, key), field.name());
        required.withIf(
            field.nullable() || field.type().isText(), field.name(), Options.of("required", true));
      }
    }
    if (match.isEmpty()) {
      throw FlowGraph.damaged();
    }
    Optional<Port> unmatched = unmatchedOutput(visit.component(), visit.graph());
    boolean mayMiss =
        unmatched.isPresent()
            || visit.output().settings().text("errorRowDisposition").equals("IgnoreFailure");
    if (!mayMiss && !required.entries().isEmpty()) {
      // A lookup lets an empty key through, where SSIS found no match.
      row.steps.add(new Step("check", required));
    }
    Map<String, String> take = new LinkedHashMap<>();
    Map<String, Row.Field> taken = new LinkedHashMap<>();
    for (Column column :
        Stream.concat(visit.output().columns().stream(), visit.input().columns().stream())
            .toList()) {
      String from = column.settings().text("CopyFromReferenceColumn");
      if (!from.isEmpty() && visit.isWanted(column.lineage())) {
        Column declared = visit.graph().declared(column.lineage());
        String name = row.addColumn(declared.name());
        take.put(name, reference.columns().getOrDefault(from, from));
        taken.put(column.lineage(), new Row.Field(name, declared.type(), true));
      }
    }
    Optional<Formula> missed =
        unmatched.map(
            any -> {
              String found = row.addColumn(Naming.word(visit.component().name()) + "_found");
              take.put(found, match.keySet().iterator().next());
              reference
                  .query()
                  .wholeTable()
                  .ifPresent(table -> visit.route().tablesLookedIn.put(found, table));
              return Formula.column(found, DataType.TEXT, true).isNull();
            });
    row.steps.add(
        new Step(
            "lookup",
            where(reference, settings, visit)
                .with("match", match)
                .withAny("take", take)
                .withIf(mayMiss, "missing", "empty")
                .with("several", "first")));
    visit.route().queries.add(new Script(reference.connection(), reference.query()));
    scope.item().became("lookup");
    Row matched =
        missed
            .map(
                condition ->
                    row.turning(new Row.Turn(visit.component().id(), 0, 2, condition.not())))
            .orElse(row);
    matched.fields.putAll(taken);
    return Stream.concat(
            Stream.of(new Visit.Exit(visit.output(), matched)),
            unmatched
                .map(
                    output ->
                        new Visit.Exit(
                            output,
                            row.turning(
                                new Row.Turn(visit.component().id(), 1, 2, missed.orElseThrow()))))
                .stream())
        .toList();
  }

  /**
   * In 2005 rows with no match take the error output. They are bad records only if the error's code
   * is asked for.
   */
  static Optional<Port> unmatchedOutput(Component lookup, FlowGraph graph) {
    if (lookup.kind() != Component.Kind.LOOKUP) {
      return Optional.empty();
    } else if (lookup.settings().number("NoMatchBehavior") == 1) {
      return lookup.results().stream().skip(1).findFirst();
    }
    return lookup.outputs().stream()
        .filter(
            output ->
                output.isError()
                    && lookup.results().stream()
                        .anyMatch(
                            result ->
                                result
                                    .settings()
                                    .text("errorRowDisposition")
                                    .equals("RedirectRow")))
        .filter(
            output ->
                output.columns().stream()
                    .noneMatch(column -> graph.isWantedAfter(lookup, column.lineage())))
        .findFirst();
  }

  private static Scope.Cache reference(Visit visit, Settings settings) {
    Scope scope = visit.scope();
    if (settings.number("ConnectionType") == 1) {
      return Optional.ofNullable(scope.caches().get(visit.connection()))
          .orElseThrow(
              () ->
                  new Obstacle(
                      "A lookup in a cache",
                      "its cache is not filled by a query earlier in this package; give the lookup"
                          + " that query"));
    }
    SqlScript query = scope.sql(settings, "SqlCommand").unwrapped();
    long keys =
        visit.input().columns().stream()
            .filter(column -> !column.settings().text("JoinToReferenceColumn").isEmpty())
            .count();
    SqlScript perRow = SqlScript.of(settings.text("SqlCommandParam"));
    if (query.parameters() > 0
        || (settings.number("CacheType") != 0
            && !perRow.isEmpty()
            && (perRow.parameters() != keys
                || settings
                    .text("SqlCommandParam")
                    .matches("(?is).*([<>]=?|like|between)\\s*\\?.*|.*\\?\\s*([<>]|between).*")))) {
      throw new Obstacle(
          "A lookup with a query of its own",
          "it matches by more than equal keys; load the rows, and join them in after");
    }
    Query.readInTrial(
        query,
        REFERENCE_COLUMN
            .matcher(settings.text("ReferenceMetadataXml"))
            .results()
            .map(
                column ->
                    new Column(
                        "",
                        "",
                        column.group(1),
                        DataType.named(
                            column.group(2),
                            Integer.parseInt(column.group(3)),
                            Integer.parseInt(column.group(4)),
                            Integer.parseInt(column.group(5))),
                        settings))
            .toList(),
        scope);
    return new Scope.Cache(Database.of(visit.connection(), scope).connection(), query, Map.of());
  }

  /**
   * A full cache compared in SSIS, as a query's rows are here; any other, in the database, as a
   * table's are.
   */
  private static Options where(Scope.Cache reference, Settings settings, Visit visit) {
    Scope scope = visit.scope();
    Options options = Options.none().withAny("connection", scope.named(reference.connection()));
    boolean inDatabase = settings.number("CacheType") != 0;
    // A trial's table has no key, by which to tell the first match.
    Optional<TableRef> table =
        reference.query().wholeTable().filter(any -> inDatabase && !scope.project().trial);
    if (table.isPresent()) {
      return options.with("table", table.get().toString());
    }
    visit.differs(inDatabase ? Difference.LOOKUP_CASE : Difference.LOOKUP);
    return options.with("query", scope.spell(reference.query()));
  }
}
