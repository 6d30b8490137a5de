package io.flatbed.plugin.aggregate;

import io.flatbed.plugin.rules.spi.Expression;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * An expression that may call functions of a group's rows, as {@code ROUND(AVG(amount), 2)} does.
 */
public record Summary(Expression expression) {
  private static final Set<String> FUNCTIONS =
      Stream.of(Measure.Kind.values()).map(Enum::name).collect(Collectors.toSet());

  public static Summary parse(String text) {
    // Those who know SQL write COUNT(*).
    return new Summary(
        Expression.parse(text.replaceFirst("(?i)^\\s*COUNT\\(\\*\\)\\s*$", "COUNT()"), FUNCTIONS));
  }

  /** Its calls of those functions. With several arguments, MIN and MAX are those of one row. */
  List<Expression> calls() {
    return expression.parts(
        part ->
            FUNCTIONS.contains(part.function())
                && (part.arguments().size() < 2
                    || !Set.of("MIN", "MAX").contains(part.function())));
  }
}
