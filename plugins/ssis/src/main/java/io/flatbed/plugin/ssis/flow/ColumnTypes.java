package io.flatbed.plugin.ssis.flow;

import io.flatbed.plugin.ssis.draft.Difference;
import io.flatbed.plugin.ssis.draft.Options;
import io.flatbed.plugin.ssis.draft.Step;
import io.flatbed.plugin.ssis.model.Component.Column;
import io.flatbed.plugin.ssis.model.DataType;
import io.flatbed.plugin.ssis.model.DataType.Kind;
import io.flatbed.plugin.ssis.scope.Scope;
import io.flatbed.plugin.ssis.support.Obstacle;
import java.util.Locale;

/** A package's types, as {@code map-headers} declares them. */
final class ColumnTypes {
  private ColumnTypes() {}

  /** The options that convert to a column as SSIS would. */
  static Options conversion(DataType from, Column to, Scope scope) {
    DataType type = to.type();
    Options options = Options.of("type", name(type));
    if (type.is(Kind.REAL)) {
      scope.differs(Difference.REAL);
    }
    if (type.isFixedPoint()
        || (type.is(Kind.INTEGER) && from.isNumber() && !from.is(Kind.INTEGER))) {
      scope.differs(Difference.EXTRA_DECIMALS);
      options.with("excess", type.is(Kind.DECIMAL) && !from.isFloating() ? "cut" : "round");
    } else if (type.isFloating() && !from.isFloating()) {
      options.with("excess", "round");
    } else if (type.is(Kind.DATE) || (type.isText() && type.size() > 0 && to.ignoresTruncation())) {
      options.with("excess", "cut");
    }
    return options.withIf(to.ignoresErrors() && !type.isText(), "invalid", "empty");
  }

  /** A column with only a type is written as that. */
  static Object shortest(Options options) {
    return options.entries().size() == 1 ? options.entries().values().iterator().next() : options;
  }

  /** A step that converts one column in the midst of a pipeline. */
  static Step step(String column, Options conversion) {
    return new Step(
        "map-headers",
        Options.of("unknown", "keep")
            .with("trim", false)
            .with("columns", Options.of(column, shortest(conversion))));
  }

  private static String name(DataType type) {
    return switch (type.kind()) {
      case TEXT -> type.size() == 0 ? "text" : "text(" + type.size() + ")";
      case GUID -> "text";
      case DECIMAL, MONEY -> "decimal(" + type.size() + "," + type.scale() + ")";
      case REAL, FLOAT -> "float";
      case OTHER -> throw binary();
      default -> type.kind().name().toLowerCase(Locale.ROOT);
    };
  }

  static Obstacle binary() {
    return new Obstacle(
        "A binary column",
        "one of its columns is binary; load it as hex into a text column, and convert it in after");
  }
}
