package io.flatbed.api.data;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** One row of a {@link Batch}. Getters other than {@link #value} need a value that is not null. */
public record Row(Batch batch, int index) {
  /** Whether the column has no value. */
  public boolean isNull(Column column) {
    return batch.cells(column).isNull(index);
  }

  /** The value of any column, in the spelling of {@link Values}. */
  public String text(Column column) {
    return batch.cells(column).text(index);
  }

  /** The value of an integer column. */
  public long integer(Column column) {
    return Long.parseLong(text(column));
  }

  /** The value of a numeric column. */
  public BigDecimal decimal(Column column) {
    return new BigDecimal(text(column));
  }

  /** The value as the object that {@link Values#read} gives for the column's type, or null. */
  public @Nullable Object value(Column column) {
    return isNull(column) ? null : Values.read(column.type().kind(), text(column));
  }

  /** The record from which the row was made. */
  public Origin origin() {
    return batch.origin(index);
  }
}
