package io.flatbed.plugin.rules.spi;

import io.flatbed.api.data.Batch;
import io.flatbed.api.data.Cells;
import io.flatbed.api.data.CellsBuilder;
import io.flatbed.api.data.Column;
import io.flatbed.api.data.Row;
import io.flatbed.api.data.Type;
import io.flatbed.api.data.Values;
import io.flatbed.api.problem.Problem;
import io.flatbed.api.problem.Rejects;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A compiled expression, safe for any thread. Numbers of every kind are {@link BigDecimal}s, and
 * other values are what {@link Values#read} gives.
 *
 * @param name how messages call it
 * @param absent whether it is null in every row because a column is absent from the delivery
 */
public record Term(
    String name, Type.Kind kind, Origin origin, boolean absent, Evaluator evaluator) {
  /** The literal NULL, which fits any type. */
  static final Term NULL = new Term("NULL", Type.Kind.TEXT, Origin.LITERAL, false, row -> null);

  private static final Row NO_ROW = new Row(Batch.of(List.of(Cells.repeat(null, 1))), 0);

  /** Where a term's value comes from. */
  public enum Origin {
    LITERAL,
    COLUMN,
    COMPUTED
  }

  /** Works a value out, or throws {@link EvaluationException}. */
  public interface Evaluator {
    @Nullable Object of(Row row);
  }

  /** The term for a column. */
  public static Term of(Column column) {
    Type.Kind kind = column.type().kind();
    return new Term(
        column.name(),
        kind,
        Origin.COLUMN,
        column.absent(),
        row -> row.isNull(column) ? null : read(kind, row.text(column)));
  }

  /** The term for one value. */
  public static Term literal(Type.Kind kind, Object value) {
    return new Term(Problem.quote(Values.spell(value)), kind, Origin.LITERAL, false, row -> value);
  }

  /** A function of some terms that is null if any of them is. */
  static Term strict(
      String name,
      Type.Kind kind,
      List<Term> arguments,
      Function<List<Object>, @Nullable Object> function) {
    return new Term(
        name,
        kind,
        Origin.COMPUTED,
        arguments.stream().anyMatch(Term::absent),
        row -> {
          List<Object> values = new ArrayList<>(arguments.size());
          for (Term argument : arguments) {
            Object value = argument.of(row);
            if (value == null) {
              return null;
            }
            values.add(value);
          }
          return function.apply(values);
        });
  }

  /** A value from its spelling, as terms have it. */
  public static Object read(Type.Kind kind, String spelled) {
    return kind.isNumeric() ? new BigDecimal(spelled) : Values.read(kind, spelled);
  }

  @Nullable Object of(Row row) {
    return evaluator.of(row);
  }

  /** The value of a literal. */
  public @Nullable Object constant() {
    return of(NO_ROW);
  }

  /** The value for a row; null also if it cannot be worked out, for which the row is rejected. */
  public @Nullable Object evaluate(Row row, Consumer<Problem> objections) {
    try {
      return of(row);
    } catch (EvaluationException e) {
      objections.accept(e.problem());
      return null;
    }
  }

  /** Its value in each row of a batch, for a column of some name. */
  public Cells cells(String column, Batch batch, Rejects rejects) {
    CellsBuilder cells = new CellsBuilder(batch.size(), 12 * batch.size());
    for (int index = 0; index < batch.size(); index++) {
      Row row = new Row(batch, index);
      Object value = evaluate(row, problem -> rejects.reject(row.origin(), problem));
      if (value != null && !fits(value)) {
        rejects.reject(
            row.origin(),
            Problem.ofValue(
                column, Values.spell(value), "out-of-range", "is outside the range of " + kind));
        value = null;
      }
      cells.add(value == null ? null : Values.spell(value));
    }
    return cells.build();
  }

  /** A quotient keeps 38 digits more than its dividend has, which is all of any that ends. */
  public static BigDecimal divide(BigDecimal dividend, BigDecimal divisor) {
    return dividend.divide(
        divisor, new MathContext(dividend.precision() + Type.MOST_DIGITS, RoundingMode.HALF_EVEN));
  }

  private boolean fits(Object value) {
    if (value instanceof LocalDate date) {
      return date.getYear() >= 1 && date.getYear() <= 9999;
    }
    return kind != Type.Kind.INTEGER || ((BigDecimal) value).toBigInteger().bitLength() < Long.SIZE;
  }
}
