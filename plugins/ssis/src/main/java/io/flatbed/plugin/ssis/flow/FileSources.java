package io.flatbed.plugin.ssis.flow;

import static java.util.Objects.requireNonNullElse;

import io.flatbed.api.data.Names;
import io.flatbed.plugin.ssis.draft.Difference;
import io.flatbed.plugin.ssis.draft.Options;
import io.flatbed.plugin.ssis.draft.Step;
import io.flatbed.plugin.ssis.model.Component;
import io.flatbed.plugin.ssis.model.Component.Column;
import io.flatbed.plugin.ssis.model.ConnectionManager;
import io.flatbed.plugin.ssis.model.DataType;
import io.flatbed.plugin.ssis.model.DataType.Kind;
import io.flatbed.plugin.ssis.model.Settings;
import io.flatbed.plugin.ssis.scope.FilePaths;
import io.flatbed.plugin.ssis.scope.Scope;
import io.flatbed.plugin.ssis.sql.SheetQuery;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Flat File Source and Excel Source. */
final class FileSources {
  /** What SSIS makes up for a column with no header, in any language. */
  private static final Pattern MADE_UP_NAME =
      Pattern.compile("(?iu)(col\\p{L}*|spalte|kolo\\p{L}+|столбец) \\d+|\\s*");

  private static final Pattern SHEET =
      Pattern.compile("(?s)'?(.*?)(?:(\\$)'?([A-Z]+\\d*:[A-Z]+\\d*)?)?'?");

  private FileSources() {}

  static List<Visit.Exit> flatFile(Visit visit) {
    Settings settings = visit.scope().settle(visit.component().settings());
    FlatFile file = FlatFile.of(visit.connection(), visit.scope());
    visit.route().input = Optional.of(FilePaths.input(file.path(), visit.scope()));
    // In a file that is not read as UTF-8, a byte order mark became part of the first name.
    List<String> names =
        file.names().stream().map(name -> name.replaceFirst("^(ï»¿|\uFEFF)", "")).toList();
    boolean byName =
        file.hasHeader()
            && file.isDelimited()
            && file.settings().number("DataRowsToSkip") == 0
            && names.stream().noneMatch(MADE_UP_NAME.asMatchPredicate())
            && names.stream().map(Names::key).distinct().count() == names.size();
    Map<String, String> headers = new LinkedHashMap<>();
    for (int index = 0; index < names.size(); index++) {
      headers.put(file.names().get(index), visit.row().addColumn(names.get(index)));
    }
    int skip =
        file.settings().number("HeaderRowsToSkip")
            + file.settings().number("DataRowsToSkip")
            + (file.hasHeader() && !byName ? 1 : 0);
    List<String> all = List.copyOf(visit.row().columns);
    Options options =
        file.isDelimited()
            ? Options.of("delimiter", file.delimiter())
                .withIf(!file.quote().equals("\""), "quote", file.quote())
                .withIf(!byName, "header", all)
                .with("short-rows", "pad")
            : fixedWidths(file, all, visit);
    visit.route().source =
        new Step(
            file.isDelimited() ? "csv" : "fixed-width",
            keepingAllRows(
                options.with("encoding", file.encoding()).withIf(skip > 0, "skip", skip)));
    if (byName) {
      visit.differs(Difference.BY_NAME);
    }
    Locales.setFormats(visit, file.settings().number("LocaleID"));
    String nameColumn = settings.text("FileNameColumnName");
    declare(visit, headers, !settings.isSet("RetainNulls"), nameColumn);
    for (Column column : visit.output().columns()) {
      if (column.name().equals(nameColumn) && visit.isWanted(column.lineage())) {
        visit.row().fields.put(column.lineage(), Expressions.set(visit, nameColumn, file.path()));
      }
    }
    return visit.onward("the source " + visit.route().source.name() + ", and map-headers");
  }

  private static Options fixedWidths(FlatFile file, List<String> names, Visit visit) {
    visit.differs(Difference.FIXED_WIDTH);
    boolean isRagged = file.settings().text("Format").equals("RaggedRight");
    int last = names.size() - 1;
    int lastWidth = file.columns().get(last).number(isRagged ? "MaximumWidth" : "ColumnWidth");
    // People count the line end into the last column, whose header then shows it.
    boolean hasLineEnds =
        !isRagged && file.hasHeader() && file.names().get(last).length() == lastWidth - 2;
    Map<String, Integer> widths = new LinkedHashMap<>();
    for (int index = 0; index < last; index++) {
      widths.put(names.get(index), file.columns().get(index).number("ColumnWidth"));
    }
    widths.put(
        names.get(last),
        isRagged ? Math.max(1, lastWidth) : hasLineEnds ? lastWidth - 2 : lastWidth);
    if (widths.values().stream().anyMatch(width -> width < 1)) {
      throw FlowGraph.damaged();
    }
    return Options.of("columns", widths)
        .withIf(file.encoding().equals("UTF-8"), "widths", "bytes")
        .withIf(isRagged, "short-rows", "pad")
        .withIf(
            !isRagged && !hasLineEnds,
            "record-length",
            widths.values().stream().mapToInt(Integer::intValue).sum());
  }

  /** SSIS takes every row for data. */
  private static Options keepingAllRows(Options source) {
    return source.with("totals", "keep").with("label-rows", "keep");
  }

  static List<Visit.Exit> workbook(Visit visit) {
    Scope scope = visit.scope();
    ConnectionManager manager = visit.connection();
    visit.route().input = Optional.of(FilePaths.input(FilePaths.of(manager, scope), scope));
    Access access = Access.ofSource(visit.component(), scope);
    SheetQuery query =
        access
            .query()
            .map(SheetQuery::parse)
            .orElse(new SheetQuery(access.name(), Map.of(), List.of()));
    Matcher sheet = SHEET.matcher(query.sheet());
    if (!sheet.matches() || sheet.group(1).isEmpty()) {
      throw FlowGraph.damaged();
    } else if (sheet.group(2) == null) {
      visit.differs(Difference.NAMED_RANGE);
    }
    boolean hasHeader = !manager.settings().text("ConnectionString").matches("(?is).*HDR=NO.*");
    visit.route().source =
        new Step(
            "excel",
            keepingAllRows(
                Options.of("sheet", sheet.group(1).replace("''", "'").replace('#', '.'))
                    .withAny("range", requireNonNullElse(sheet.group(3), ""))
                    .withIf(!hasHeader, "header", false)));
    visit.differs(Difference.WORKBOOK);
    Locales.setFormats(visit, 0);
    Map<String, String> headers = new LinkedHashMap<>();
    for (Column external : visit.output().externals()) {
      if (!query.computed().containsKey(external.name())) {
        // The driver numbers a column with no header, and writes a dot as #.
        headers.put(
            external.name(),
            visit
                .row()
                .addColumn(
                    external
                        .name()
                        .replaceFirst("^F(\\d+)$", "column_$1")
                        .replaceAll("(?<=\\p{L})#", ".")));
      }
    }
    if (query.computed().isEmpty() && query.conditions().isEmpty()) {
      declare(visit, headers, false, "");
    } else {
      applyQuery(visit, headers, query);
    }
    if (!hasHeader) {
      // The driver counted from the first column in use, so one more here means that they are
      // shifted.
      visit.row().steps.get(0).options().with("unknown", "reject");
    }
    return visit.onward("the source excel, and map-headers");
  }

  /** The query may use any of the sheet's columns, so all are declared. */
  private static void applyQuery(Visit visit, Map<String, String> headers, SheetQuery query) {
    Row row = visit.row();
    Options columns = Options.none();
    for (Column external : visit.output().externals()) {
      String name = headers.get(external.name());
      if (name != null) {
        columns.with(
            name,
            ColumnTypes.shortest(ColumnTypes.conversion(external.type(), external, visit.scope())));
        row.fields.put(external.name(), new Row.Field(name, external.type(), true));
      }
    }
    row.steps.add(
        new Step(
            "map-headers",
            Options.of("trim", false).with("unknown", "ignore").with("columns", columns)));
    Expressions expressions = new Expressions(visit);
    query
        .conditions()
        .forEach(
            condition -> row.steps.add(Step.filter(expressions.translate(condition, "").code())));
    query
        .computed()
        .forEach(
            (name, expression) ->
                row.fields.put(
                    name,
                    row.derive(row.addColumn(name), expressions.translate(expression, name))));
    Map<String, Row.Field> outputs = new LinkedHashMap<>();
    visit
        .output()
        .columns()
        .forEach(
            column ->
                outputs.put(
                    column.lineage(),
                    row.field(visit.output().externalOf(column).orElse(column).name())));
    row.fields.clear();
    row.fields.putAll(outputs);
  }

  /**
   * Adds the {@code map-headers} of the columns that are wanted.
   *
   * @param headers for each of the package's names for the file's columns, the pipeline's
   * @param fillsEmpty whether an empty field is empty text or zero, and not null
   */
  private static void declare(
      Visit visit, Map<String, String> headers, boolean fillsEmpty, String notInFile) {
    Row row = visit.row();
    List<Column> all =
        visit.output().columns().stream()
            .filter(column -> !column.name().equals(notInFile))
            .toList();
    List<Column> wanted = all.stream().filter(column -> visit.isWanted(column.lineage())).toList();
    Options columns = Options.none();
    for (Column column : wanted.isEmpty() ? all : wanted) {
      Column external = visit.output().externalOf(column).orElse(column);
      String name = headers.get(external.name());
      if (name == null || columns.has(name)) {
        throw FlowGraph.damaged();
      }
      boolean isWorkbook = visit.component().kind() == Component.Kind.EXCEL_SOURCE;
      Options options =
          ColumnTypes.conversion(
              isWorkbook ? external.type() : DataType.TEXT, column, visit.scope());
      Optional<Object> filler = fillsEmpty ? filler(column.type(), visit) : Optional.empty();
      filler.ifPresent(value -> options.with("default", value));
      columns.with(name, ColumnTypes.shortest(options));
      row.fields.put(
          column.lineage(),
          new Row.Field(name, column.type(), filler.isEmpty() || options.has("invalid")));
      if (column.type().isText() || isWorkbook) {
        visit
            .route()
            .retypable
            .put(column.lineage(), other -> columns.with(name, ColumnTypes.shortest(other)));
      }
    }
    List<String> ignored = row.columns.stream().filter(name -> !columns.has(name)).toList();
    row.columns.clear();
    row.columns.addAll(columns.entries().keySet());
    row.steps.add(
        new Step(
            "map-headers",
            Options.of("trim", false).withAny("ignore", ignored).with("columns", columns)));
  }

  private static Optional<Object> filler(DataType type, Visit visit) {
    if (type.isText() || type.isNumber() || type.is(Kind.BOOLEAN)) {
      return Optional.of(type.isText() ? "" : type.isNumber() ? "0" : "false");
    }
    visit.differs(Difference.EMPTY_DATE);
    return Optional.empty();
  }
}
