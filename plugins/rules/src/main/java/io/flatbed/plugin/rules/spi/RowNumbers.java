package io.flatbed.plugin.rules.spi;

import io.flatbed.api.Context;
import io.flatbed.api.data.Batch;
import io.flatbed.api.data.Schema;
import io.flatbed.api.data.Type;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.Map;

/** Numbers the rows that come to a step, across all inputs, for {@code ROW_NUMBER()}. */
public final class RowNumbers {
  static final String FUNCTION = "ROW_NUMBER";

  private boolean used;
  private long before;
  private long counted;

  private RowNumbers() {}

  /** Those of a step. */
  public static RowNumbers of(Context context) throws IOException {
    return context.stepScope().share(FUNCTION, RowNumbers.class, RowNumbers::new);
  }

  /** Compiles an expression that may ask for them. */
  public Term compile(Expression expression, Schema input, Context context) {
    Map<Expression, Term> calls = new HashMap<>();
    for (Expression call :
        expression.parts(part -> part.function().equals(FUNCTION) && part.arguments().isEmpty())) {
      used = true;
      calls.put(
          call,
          new Term(
              FUNCTION + "()",
              Type.Kind.INTEGER,
              Term.Origin.COMPUTED,
              false,
              row -> BigDecimal.valueOf(before + row.index() + 1)));
    }
    return expression.compile(input, context, calls);
  }

  /**
   * Whether an expression asks for them. If so, each batch must be begun, in order, before it is
   * evaluated.
   */
  public boolean areUsed() {
    return used;
  }

  public void begin(Batch batch) {
    if (used) {
      before = counted;
      counted += batch.size();
    }
  }
}
