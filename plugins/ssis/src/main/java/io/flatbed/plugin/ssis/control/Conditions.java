package io.flatbed.plugin.ssis.control;

import io.flatbed.plugin.ssis.draft.Difference;
import io.flatbed.plugin.ssis.expression.Formula;
import io.flatbed.plugin.ssis.expression.Parser;
import io.flatbed.plugin.ssis.expression.Translator;
import io.flatbed.plugin.ssis.expression.Value;
import io.flatbed.plugin.ssis.model.DataType;
import io.flatbed.plugin.ssis.scope.Passwords;
import io.flatbed.plugin.ssis.scope.Scope;
import io.flatbed.plugin.ssis.support.Obstacle;
import java.util.Set;

/** The expressions of precedence constraints, as an {@code if} over the pipeline's values. */
final class Conditions implements Translator.Surroundings {
  private final Scope scope;
  private final Set<String> values;

  private Conditions(Scope scope, Set<String> values) {
    this.scope = scope;
    this.values = values;
  }

  /** Gives the condition, or nothing; and adds the placeholders of the values that it uses. */
  static String translate(Job job, Set<String> values) {
    return job.start().conditions().stream()
        .map(
            condition ->
                new Translator(new Conditions(condition.scope(), values))
                    .translate(Parser.parse(condition.expression())))
        .reduce(Formula::and)
        .map(Formula::code)
        .orElse("");
  }

  @Override
  public Formula column(String reference) {
    throw unfit();
  }

  @Override
  public Formula variable(String reference) {
    Value value = scope.value(reference);
    if (value.constant().isPresent()) {
      return Formula.constant(Passwords.refuseIn(value.constant().get()), value.type());
    } else if (!value.text().toString().matches("\\$\\{value\\.\\w+}")
        || value.type().is(DataType.Kind.BOOLEAN)) {
      throw unfit();
    }
    String placeholder = value.text().placeholders().get(0);
    values.add(placeholder);
    return Formula.column(placeholder.substring("value.".length()), value.type(), false);
  }

  @Override
  public void differs(Difference difference) {
    scope.differs(difference);
  }

  private static Obstacle unfit() {
    return new Obstacle(
        "A condition",
        "it runs on a condition that is not over a query's values; say that with values and if,"
            + " files.match or files.min-rows");
  }
}
