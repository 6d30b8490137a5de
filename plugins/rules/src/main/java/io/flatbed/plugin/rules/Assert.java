package io.flatbed.plugin.rules;

import static java.util.Objects.requireNonNullElse;

import io.flatbed.api.Check;
import io.flatbed.api.Context;
import io.flatbed.api.Option;
import io.flatbed.api.Step;
import io.flatbed.api.Validator;
import io.flatbed.api.data.Schema;
import io.flatbed.api.problem.Problem;
import io.flatbed.plugin.rules.expression.Expression;
import io.flatbed.plugin.rules.expression.Term;
import org.jspecify.annotations.Nullable;

@Step(name = "assert", doc = "Rejects the rows for which a condition is false.")
public record Assert(
    @Option(
            value = "The condition. A row for which it is unknown passes.",
            form = Option.Form.SHORTHAND)
        Expression that,
    @Option("What to tell the sender about a row that fails.") @Nullable String message)
    implements Validator {

  @Override
  public Check bind(Schema input, Context context) {
    Term condition = that.compileCondition(input, context);
    Problem failure =
        Problem.of("assert", requireNonNullElse(message, "does not meet the rule " + that.text()));
    return Check.stateless(
        (row, problems) -> {
          if (Boolean.FALSE.equals(condition.evaluate(row, problems::reject))) {
            problems.reject(failure);
          }
        });
  }
}
