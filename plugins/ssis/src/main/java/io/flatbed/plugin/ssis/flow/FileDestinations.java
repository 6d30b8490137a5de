package io.flatbed.plugin.ssis.flow;

import io.flatbed.api.data.Names;
import io.flatbed.api.option.Template;
import io.flatbed.plugin.ssis.draft.Difference;
import io.flatbed.plugin.ssis.draft.Options;
import io.flatbed.plugin.ssis.draft.SinkDraft;
import io.flatbed.plugin.ssis.draft.Step;
import io.flatbed.plugin.ssis.expression.Formula;
import io.flatbed.plugin.ssis.model.Component.Column;
import io.flatbed.plugin.ssis.model.DataType;
import io.flatbed.plugin.ssis.model.Settings;
import io.flatbed.plugin.ssis.scope.FilePaths;
import io.flatbed.plugin.ssis.scope.Scope;
import io.flatbed.plugin.ssis.support.Obstacle;
import io.flatbed.plugin.ssis.support.Texts;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Flat File Destination and Excel Destination. */
final class FileDestinations {
  private FileDestinations() {}

  static List<Visit.Exit> flatFile(Visit visit) {
    Settings settings = visit.scope().settle(visit.component().settings());
    FlatFile file = FlatFile.of(visit.connection(), visit.scope());
    boolean appends = settings.has("Overwrite") && !settings.isSet("Overwrite");
    if (!settings.text("Header").isEmpty()
        || (appends && !file.isDelimited())
        || !file.rowEnd().matches("\r?\n")) {
      throw new Obstacle(
          "A flat file's layout",
          "it has a header of its own, odd row ends, or adds to a file of fixed widths; see"
              + " header-detail in the manual");
    }
    List<String> columns = arrange(visit, file.names());
    Options options = Options.of("path", FilePaths.output(file.path()));
    if (file.isDelimited()) {
      options
          .withIf(!file.hasHeader(), "header", false)
          .withIf(!file.delimiter().equals(","), "delimiter", file.delimiter())
          .withIf(!file.quote().equals("\""), "quote", file.quote())
          .withIf(!file.quote().isEmpty(), "quote-all", true);
    } else {
      options
          .with("delimiter", "")
          .withAny(
              "file-header", file.hasHeader() ? fields(file, columns, Texts::literal) : List.of())
          .with("detail", fields(file, columns, name -> Texts.placeholder("row." + name)));
    }
    options
        .with("encoding", file.encoding())
        .withIf(file.encoding().startsWith("UTF-16"), "bom", true)
        .withIf(file.rowEnd().equals("\r\n"), "newline", "crlf")
        .with(appends ? "append" : "overwrite", true);
    visit.differs(Difference.OUTPUT);
    return add(visit, new Step(file.isDelimited() ? "csv" : "header-detail", options), file.path());
  }

  /** The last column of a ragged file has no width. */
  private static List<Options> fields(
      FlatFile file, List<String> names, Function<String, Template> value) {
    if (names.stream().anyMatch(name -> name.contains("}"))) {
      throw FlowGraph.damaged();
    }
    return IntStream.range(0, names.size())
        .mapToObj(
            index -> {
              int width = file.columns().get(index).number("ColumnWidth");
              return Options.of("value", value.apply(names.get(index)))
                  .withIf(width > 0, "width", width)
                  .withIf(width > 0, "excess", "cut");
            })
        .toList();
  }

  static List<Visit.Exit> workbook(Visit visit) {
    Scope scope = visit.scope();
    Template path = FilePaths.of(visit.connection(), scope);
    Access access = Access.ofDestination(visit.component(), scope);
    String sheet = access.name().replaceAll("^['`]|\\$?['`]?$", "");
    if (!sheet.matches("[^$:\\\\/?*\\[\\]]{1,31}")) {
      throw new Obstacle(
          "A query of a workbook", "it writes to a range or a query; write a whole sheet");
    }
    arrange(visit, visit.input().externals().stream().map(Column::name).toList());
    visit.differs(Difference.NEW_WORKBOOK);
    Template renamed =
        Template.parse(
            Texts.spell(FilePaths.output(path)).replaceFirst("(?i)(\\.xls[xmb]?)*$", ".xlsx"));
    return add(
        visit,
        new Step("excel", Options.of("path", renamed).with("sheet", sheet).with("overwrite", true)),
        path);
  }

  /** Shows the rows that reach the end of a data flow with no destination. */
  static void show(Visit visit, String file) {
    Map<String, String> columns = new LinkedHashMap<>();
    visit.row().fields.values().forEach(field -> columns.put(field.name(), field.name()));
    visit.row().select(columns);
    visit.differs(Difference.NO_DESTINATION);
    add(
        visit,
        new Step(
            "csv",
            Options.of("path", Texts.literal(FilePaths.OUT + file + ".csv"))
                .with("overwrite", true)),
        Texts.literal(""));
  }

  /** Gives the rows the file's columns; one that nothing is mapped to is empty. */
  private static List<String> arrange(Visit visit, List<String> names) {
    Row row = visit.row();
    if (names.isEmpty() || names.stream().map(Names::key).distinct().count() < names.size()) {
      throw new Obstacle(
          "Columns of one name", "two of its columns have names that match; give one another");
    }
    Map<String, String> lineages = new HashMap<>();
    visit
        .input()
        .columns()
        .forEach(
            column ->
                lineages.put(
                    visit.input().externalOf(column).orElseThrow(FlowGraph::damaged).name(),
                    column.lineage()));
    Map<String, String> columns = new LinkedHashMap<>();
    for (String name : names) {
      String lineage = lineages.get(name);
      columns.put(
          name,
          (lineage != null
                  ? row.field(lineage)
                  : row.derive(row.addColumn(name), Formula.whole("NULL", DataType.TEXT, true)))
              .name());
    }
    row.select(columns);
    return names;
  }

  private static List<Visit.Exit> add(Visit visit, Step step, Template oldPath) {
    SinkDraft sink = new SinkDraft(step, null, visit.scope().item());
    sink.steps = List.copyOf(visit.row().steps);
    sink.oldPath = oldPath.toString();
    visit.route().sinks.add(sink);
    visit.scope().item().became("the sink " + step.name());
    return List.of();
  }
}
