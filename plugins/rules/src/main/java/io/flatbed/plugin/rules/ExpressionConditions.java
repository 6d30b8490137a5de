package io.flatbed.plugin.rules;

import static java.util.Objects.requireNonNull;

import io.flatbed.api.Conditions;
import io.flatbed.api.Context;
import io.flatbed.api.Step;
import io.flatbed.api.data.Schema;
import io.flatbed.api.data.Type;
import io.flatbed.api.problem.PipelineException;
import io.flatbed.plugin.rules.spi.Coercion;
import io.flatbed.plugin.rules.spi.Expression;
import io.flatbed.plugin.rules.spi.Term;
import java.util.concurrent.locks.Condition;

@Step(
    name = Conditions.STANDARD,
    doc = "The expressions of assert and filter, for the when of other steps.")
public record ExpressionConditions() implements Conditions {
  @Override
  public Condition bind(String expression, Schema input, Context context) {
    try {
      return of(Expression.parse(expression).compile(input, context), context);
    } catch (IllegalArgumentException e) {
      throw new PipelineException(requireNonNull(e.getMessage()));
    }
  }

  static Condition of(Term term, Context context) {
    Term condition = new Coercion(context).to(Type.Kind.BOOLEAN, term);
    return (row, rejects) ->
        Boolean.TRUE.equals(
            condition.evaluate(row, problem -> rejects.reject(row.origin(), problem)));
  }

  @Override
  public boolean isIndependent(String condition) {
    try {
      return Expression.parse(condition).isIndependent();
    } catch (IllegalArgumentException reportedWhereItIsBound) {
      return false;
    }
  }
}
