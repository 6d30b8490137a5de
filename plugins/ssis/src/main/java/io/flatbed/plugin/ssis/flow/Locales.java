package io.flatbed.plugin.ssis.flow;

import static java.util.stream.Collectors.joining;

import io.flatbed.plugin.ssis.model.Component;
import io.flatbed.plugin.ssis.model.Component.Column;
import io.flatbed.plugin.ssis.model.Component.Port;
import io.flatbed.plugin.ssis.model.DataType.Kind;
import java.util.List;
import java.util.Set;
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

  private Locales() {}

  /** Only the formats that a flow has a use for. */
  static void setFormats(Visit visit, int given, boolean numbersAreText) {
    int locale =
        IntStream.concat(
                IntStream.of(given),
                visit.scope().tasks().stream().mapToInt(task -> task.settings().number("LocaleID")))
            .filter(id -> id > 0)
            .findFirst()
            .orElse(AMERICAN);
    List<Component> all =
        Stream.concat(Stream.of(visit.component()), visit.graph().below(visit.component()).stream())
            .toList();
    List<Column> made =
        all.stream()
            .filter(
                component ->
                    component.inputs().isEmpty()
                        ? component.kind() != Component.Kind.DATABASE_SOURCE
                        : component.kind() == Component.Kind.DATA_CONVERSION
                            || component.kind() == Component.Kind.DERIVED_COLUMN)
            .flatMap(component -> component.results().stream())
            .flatMap(output -> output.columns().stream())
            .toList();
    List<Column> written =
        all.stream()
            .flatMap(component -> component.inputs().stream())
            .flatMap(
                input ->
                    input.columns().stream()
                        .filter(column -> visit.graph().isText(column.lineage()))
                        .flatMap(column -> input.externalOf(column).stream()))
            .toList();
    String expressions =
        Stream.concat(
                made.stream().map(Column::settings),
                all.stream().flatMap(component -> component.results().stream()).map(Port::settings))
            .map(settings -> settings.text("Expression"))
            .collect(joining());
    boolean hasDates =
        Stream.concat(made.stream(), written.stream()).anyMatch(column -> column.type().hasDate())
            || expressions.matches("(?s).*\\(DT_D[AB].*");
    boolean parsesFractions =
        made.stream()
            .anyMatch(
                column ->
                    column.type().isNumber()
                        && !column.type().is(Kind.INTEGER)
                        && !column.settings().isSet("FastParse"));
    int language = locale & LANGUAGE_BITS;
    visit
        .route()
        .pipeline
        .formats
        .withIf(
            hasDates && !YEAR_FIRST_LANGUAGES.contains(language),
            "dates",
            MONTH_FIRST.contains(locale) ? "month-first" : "day-first")
        // The database's driver takes a point, whatever the locale.
        .withIf(
            numbersAreText
                && (parsesFractions
                    || Stream.concat(made.stream(), written.stream())
                        .anyMatch(column -> column.type().isNumber())),
            "decimal",
            COMMA_LANGUAGES.contains(language)
                    && !POINT_REGIONS.contains(locale)
                    && (parsesFractions
                        || written.stream()
                            .noneMatch(
                                column ->
                                    column.type().isFixedPoint() || column.type().isFloating()))
                ? ","
                : ".");
  }
}
