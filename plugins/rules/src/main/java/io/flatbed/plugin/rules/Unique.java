package io.flatbed.plugin.rules;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.flatbed.api.Check;
import io.flatbed.api.Context;
import io.flatbed.api.Sorter;
import io.flatbed.api.data.Column;
import io.flatbed.api.data.Names;
import io.flatbed.api.data.Origin;
import io.flatbed.api.data.Row;
import io.flatbed.api.data.Type;
import io.flatbed.api.data.Values;
import io.flatbed.api.problem.Problem;
import io.flatbed.api.problem.Problems;
import io.flatbed.api.problem.Rejects;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicBoolean;

/** Finds repeated values by sorting them, and so in bounded memory at any size. */
record Unique(Column column, Sorter sorter, AtomicBoolean finished, Context context)
    implements Check {
  /** Ends the value in a key. UTF-8 never has this byte, so equal values sort together. */
  private static final byte END = (byte) 0xFF;

  /** The checks of all the delivery's inputs share their values. */
  static Unique of(Column column, Context context) throws IOException {
    String key = Names.key(column.name());
    return new Unique(
        column,
        context.stepScope().share(key, Sorter.class, context::sorter),
        context.stepScope().share(key, AtomicBoolean.class, AtomicBoolean::new),
        context);
  }

  @Override
  public void check(Row row, Problems problems) throws IOException {
    if (!row.isNull(column)) {
      byte[] value = comparable(row);
      Origin origin = row.origin();
      sorter.add(
          ByteBuffer.allocate(value.length + 1 + Long.BYTES)
              .put(value)
              .put(END)
              .putLong(origin.record())
              .array(),
          ByteBuffer.allocate(Long.BYTES).putLong(origin.line()).array());
    }
  }

  @Override
  public void finish(Rejects rejects) throws IOException {
    if (finished.getAndSet(true)) {
      return;
    }
    byte[] first = new byte[Long.BYTES];
    long firstLine = 0;
    for (Sorter.Cursor values = sorter.sorted(); values.next(); ) {
      byte[] key = values.key();
      int end = key.length - Long.BYTES;
      long line = ByteBuffer.wrap(values.value()).getLong();
      if (Arrays.equals(key, 0, end, first, 0, first.length - Long.BYTES)) {
        rejects.reject(
            new Origin(ByteBuffer.wrap(key).getLong(end), line),
            Problem.ofValue(
                column.name(),
                new String(key, 0, end - 1, UTF_8),
                "not-unique",
                "is also on "
                    + context.describe(new Origin(ByteBuffer.wrap(first).getLong(end), firstLine))
                    + "; remove or correct one"));
      } else {
        first = key;
        firstLine = line;
      }
    }
  }

  /**
   * Most types spell equal values alike; these two keep a scale or an offset that does not count.
   */
  private byte[] comparable(Row row) {
    if (column.type().equals(Type.of(Type.Kind.DECIMAL))) {
      return Values.spell(row.decimal(column).stripTrailingZeros()).getBytes(UTF_8);
    } else if (column.type().kind() == Type.Kind.TIMESTAMPTZ
        && row.value(column) instanceof OffsetDateTime moment) {
      return Values.spell(moment.withOffsetSameInstant(ZoneOffset.UTC)).getBytes(UTF_8);
    }
    return row.batch().cells(column).copy(row.index());
  }
}
