package io.flatbed.plugin.ssis.flow;

import io.flatbed.plugin.ssis.model.Component;
import io.flatbed.plugin.ssis.model.Component.Column;
import io.flatbed.plugin.ssis.model.DataType;
import io.flatbed.plugin.ssis.support.Obstacle;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** How Windows reads dates and numbers in a locale. */
final class Locales {
  private static final int AMERICAN = 1033;
  private static final int LANGUAGE_BITS = 0x3ff;
  private static final Set<Integer> MONTH_FIRST = Set.of(AMERICAN, 127, 13321);

  /** Chinese, Hungarian, Japanese, Korean, Swedish and Lithuanian. */
  private static final Set<Integer> YEAR_FIRST_LANGUAGES =
      Set.of(0x04, 0x0e, 0x11, 0x12, 0x1d, 0x27);

  private static final Set<Integer> COMMA_LANGUAGES =
      Set.of(
          0x02, 0x03, 0x05, 0x06, 0x07, 0x08, 0x0a, 0x0b, 0x0c, 0x0e, 0x0f, 0x10, 0x13, 0x14, 0x15,
          0x16, 0x18, 0x19, 0x1a, 0x1b, 0x1d, 0x1f, 0x21, 0x22, 0x23, 0x24, 0x25, 0x26, 0x27, 0x2a,
          0x36, 0x3f);

  /**
   * Where one of those languages has a point: Switzerland, Liechtenstein and parts of the Americas.
   */
  private static final Set<Integer> POINT_REGIONS =
      Set.of(
          2055, 2064, 4108, 5127, 2058, 4106, 6154, 7178, 10250, 17418, 18442, 19466, 20490, 21514);

  private static final Pattern CAST = Pattern.compile("\\((DT_\\w+)");

  private Locales() {}

  /**
   * Sets the formats that a flow has a use for. Each component reads text by its own locale, and a
   * pipeline by one.
   *
   * @param ofFile the locale of a flat file, or 0
   */
  static void setFormats(Visit visit, int ofFile) {
    Set<String> dates = new HashSet<>();
    Set<String> decimals = new HashSet<>();
    Set<DataType> written = new HashSet<>();
    boolean isText = visit.component().kind() == Component.Kind.FLAT_FILE_SOURCE;
    for (Component component :
        Stream.concat(Stream.of(visit.component()), visit.graph().below(visit.component()).stream())
            .toList()) {
      int locale =
          localeOf(
              component.inputs().isEmpty() ? ofFile : component.settings().number("localeId"),
              visit);
      for (DataType type : parsedBy(component, visit.graph())) {
        if (type.hasDate()) {
          dates.add(dateOrder(locale));
        } else if (type.isFixedPoint() || type.isFloating()) {
          decimals.add(
              COMMA_LANGUAGES.contains(locale & LANGUAGE_BITS) && !POINT_REGIONS.contains(locale)
                  ? ","
                  : ".");
        }
      }
      component
          .inputs()
          .forEach(
              input ->
                  input.columns().stream()
                      .filter(column -> visit.graph().isText(column.lineage()))
                      .forEach(
                          column ->
                              input
                                  .externalOf(column)
                                  .ifPresent(external -> written.add(external.type()))));
    }
    if (dates.isEmpty() && written.stream().anyMatch(DataType::hasDate)) {
      dates.add(dateOrder(localeOf(ofFile, visit)));
    }
    // The database's driver takes a point, whatever the locale.
    if (decimals.isEmpty()
        && isText
        && written.stream().anyMatch(type -> type.isFixedPoint() || type.isFloating())) {
      decimals.add(".");
    }
    dates.remove("");
    if (dates.size() > 1 || decimals.size() > 1) {
      throw new Obstacle(
          "Several locales",
          "its dates or numbers are read by several locales; give formats one, and the other"
              + " columns a format");
    }
    dates.forEach(order -> visit.route().pipeline.formats.with("dates", order));
    decimals.forEach(mark -> visit.route().pipeline.formats.with("decimal", mark));
  }

  /** The types that a component makes from text by its locale. */
  private static List<DataType> parsedBy(Component component, FlowGraph graph) {
    Stream<Column> made =
        component.results().stream()
            .flatMap(output -> output.columns().stream())
            .filter(column -> !column.settings().isSet("FastParse"));
    return switch (component.kind()) {
      case FLAT_FILE_SOURCE -> made.map(Column::type).toList();
      case DATA_CONVERSION ->
          made.filter(column -> graph.isText(column.reference("SourceInputColumnLineageID")))
              .map(Column::type)
              .toList();
      case DERIVED_COLUMN, CONDITIONAL_SPLIT ->
          component.inputs().stream()
                  .flatMap(input -> input.columns().stream())
                  .noneMatch(column -> graph.isText(column.lineage()))
              ? List.of()
              : Stream.concat(component.inputs().stream(), component.outputs().stream())
                  .flatMap(
                      port ->
                          Stream.concat(
                              Stream.of(port.settings()),
                              port.columns().stream().map(Column::settings)))
                  .flatMap(settings -> CAST.matcher(settings.text("Expression")).results())
                  .map(cast -> DataType.named(cast.group(1), 0, 0, 0))
                  .toList();
      default -> List.of();
    };
  }

  private static int localeOf(int given, Visit visit) {
    return IntStream.concat(
            IntStream.of(given),
            visit.scope().tasks().stream().mapToInt(task -> task.settings().number("LocaleID")))
        .filter(id -> id > 0)
        .findFirst()
        .orElse(AMERICAN);
  }

  private static String dateOrder(int locale) {
    return YEAR_FIRST_LANGUAGES.contains(locale & LANGUAGE_BITS)
        ? ""
        : MONTH_FIRST.contains(locale) ? "month-first" : "day-first";
  }
}
