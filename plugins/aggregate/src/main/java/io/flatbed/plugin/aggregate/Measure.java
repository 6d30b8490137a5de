package io.flatbed.plugin.aggregate;

import io.flatbed.api.Context;
import io.flatbed.api.data.Cells;
import io.flatbed.api.data.Column;
import io.flatbed.api.data.Schema;
import io.flatbed.api.data.Type;
import io.flatbed.api.data.Values;
import io.flatbed.api.problem.PipelineException;
import io.flatbed.api.problem.RejectedException;
import io.flatbed.plugin.rules.spi.Coercion;
import io.flatbed.plugin.rules.spi.Expression;
import io.flatbed.plugin.rules.spi.Term;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One function of a group's rows, and the value that it takes from each. */
record Measure(Kind function, Term argument) {
  /** The functions, by their names. */
  enum Kind {
    COUNT,
    COUNT_DISTINCT,
    SUM,
    AVG,
    MIN,
    MAX,
    FIRST,
    LAST
  }

  /** What a measure has made of a group's rows so far. */
  static final class State {
    private long count;
    private @Nullable Object value;

    /** Counts one more of the group's distinct values. */
    void countDistinct() {
      count++;
    }
  }

  static Measure of(Expression call, Schema input, Context context) {
    Kind function = Kind.valueOf(call.function());
    if (call.arguments().isEmpty() && function == Kind.COUNT) {
      return new Measure(function, Term.literal(Type.Kind.TEXT, ""));
    } else if (call.arguments().size() != 1) {
      throw new PipelineException(function + " takes 1 argument, not " + call.arguments().size());
    }
    Term given = call.arguments().get(0).compile(input, context);
    return new Measure(
        function,
        function == Kind.SUM || function == Kind.AVG
            ? new Coercion(context).to(Type.Kind.DECIMAL, given)
            : given);
  }

  /** The column of its results, at a place. */
  Column column(int index) {
    Type.Kind kind =
        switch (function) {
          case COUNT, COUNT_DISTINCT -> Type.Kind.INTEGER;
          case SUM -> argument.kind() == Type.Kind.INTEGER ? Type.Kind.INTEGER : Type.Kind.DECIMAL;
          case AVG -> Type.Kind.DECIMAL;
          case MIN, MAX, FIRST, LAST -> argument.kind();
        };
    return new Column(
        index, function + "(" + argument.name() + ")", Type.of(kind), argument.absent());
  }

  /** Takes a row's value. Distinct ones are counted apart, once they are sorted. */
  void add(State state, Cells values, int row) {
    if (function == Kind.LAST || (function == Kind.FIRST && state.count++ == 0)) {
      state.value = values.textOrNull(row);
    } else if (!values.isNull(row) && function != Kind.FIRST && function != Kind.COUNT_DISTINCT) {
      state.count++;
      if (function != Kind.COUNT) {
        Object value = Term.read(argument.kind(), values.text(row));
        state.value = state.value == null ? value : combine(state.value, value);
      }
    }
  }

  @Nullable String result(State state) {
    if (function == Kind.COUNT || function == Kind.COUNT_DISTINCT) {
      return Long.toString(state.count);
    } else if (state.value == null) {
      return null;
    }
    return Values.spell(
        function == Kind.AVG
            ? Term.divide((BigDecimal) state.value, BigDecimal.valueOf(state.count))
            : state.value);
  }

  private Object combine(Object known, Object value) {
    if (function == Kind.SUM || function == Kind.AVG) {
      return ((BigDecimal) known).add((BigDecimal) value);
    }
    Coercion.misordered(argument, value, known)
        .ifPresent(
            problem -> {
              throw new RejectedException(List.of(problem.after("the delivery ")));
            });
    return Coercion.compare(value, known) * (function == Kind.MIN ? 1 : -1) < 0 ? value : known;
  }
}
