package io.flatbed.plugin.rules;

import static java.util.Objects.requireNonNullElse;

import io.flatbed.api.Check;
import io.flatbed.api.Context;
import io.flatbed.api.Option;
import io.flatbed.api.Step;
import io.flatbed.api.Validator;
import io.flatbed.api.data.Schema;
import io.flatbed.api.data.Type;
import io.flatbed.api.problem.Problem;
import io.flatbed.plugin.rules.spi.Coercion;
import io.flatbed.plugin.rules.spi.Expression;
import io.flatbed.plugin.rules.spi.RowNumbers;
import io.flatbed.plugin.rules.spi.Term;
import java.io.IOException;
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
  public Check bind(Schema input, Context context) throws IOException {
    RowNumbers numbers = RowNumbers.of(context);
    Term condition =
        new Coercion(context).to(Type.Kind.BOOLEAN, numbers.compile(that, input, context));
    Problem failure =
        Problem.of("assert", requireNonNullElse(message, "does not meet the rule " + that.text()));
    Check check =
        (row, problems) -> {
          if (row.index() == 0) {
            numbers.begin(row.batch());
          }
          if (Boolean.FALSE.equals(condition.evaluate(row, problems::reject))) {
            problems.reject(failure);
          }
        };
    return numbers.areUsed() ? check : Check.stateless(check);
  }

  @Override
  public boolean isIndependent() {
    return that.isIndependent();
  }
}
