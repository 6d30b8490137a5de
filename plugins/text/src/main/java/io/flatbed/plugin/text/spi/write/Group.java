package io.flatbed.plugin.text.spi.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.flatbed.api.data.Cells;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What is known of some lines that share a key.
 *
 * @param firstRow the number of the first among all rows
 * @param leads the values of the first; a null is empty
 */
public record Group(
    long firstRow, long rows, long bytes, List<String> leads, List<BigDecimal> sums) {
  static Group of(
      long firstRow, int[] members, Cells lines, List<Cells> leads, List<Cells> amounts) {
    return new Group(
        firstRow,
        members.length,
        IntStream.of(members).mapToLong(lines::length).sum(),
        leads.stream().map(cells -> cells.text(members[0])).toList(),
        sums(amounts, members));
  }

  /** The sum of each column over some rows, in which a null counts for nothing. */
  public static List<BigDecimal> sums(List<Cells> amounts, int[] rows) {
    return amounts.stream()
        .map(
            cells ->
                IntStream.of(rows)
                    .filter(row -> !cells.isNull(row))
                    .mapToObj(row -> new BigDecimal(cells.text(row)))
                    .reduce(BigDecimal.ZERO, BigDecimal::add))
        .toList();
  }

  /** These lines, followed by more. */
  public Group plus(Group later) {
    return new Group(
        firstRow,
        rows + later.rows,
        bytes + later.bytes,
        leads,
        IntStream.range(0, sums.size())
            .mapToObj(index -> sums.get(index).add(later.sums.get(index)))
            .toList());
  }

  /** The group as bytes, followed by so many more that the caller puts there. */
  byte[] encode(int room, Consumer<ByteBuffer> rest) {
    List<byte[]> texts =
        Stream.concat(leads.stream(), sums.stream().map(BigDecimal::toString))
            .map(text -> text.getBytes(UTF_8))
            .toList();
    int size =
        3 * Long.BYTES
            + 2 * Integer.BYTES
            + texts.stream().mapToInt(text -> Integer.BYTES + text.length).sum();
    ByteBuffer buffer =
        ByteBuffer.allocate(size + room)
            .putLong(firstRow)
            .putLong(rows)
            .putLong(bytes)
            .putInt(leads.size())
            .putInt(sums.size());
    texts.forEach(text -> buffer.putInt(text.length).put(text));
    rest.accept(buffer);
    return buffer.array();
  }

  static Group decode(ByteBuffer buffer) {
    long firstRow = buffer.getLong();
    long rows = buffer.getLong();
    long bytes = buffer.getLong();
    int leads = buffer.getInt();
    String[] texts = new String[leads + buffer.getInt()];
    for (int index = 0; index < texts.length; index++) {
      byte[] text = new byte[buffer.getInt()];
      buffer.get(text);
      texts[index] = new String(text, UTF_8);
    }
    return new Group(
        firstRow,
        rows,
        bytes,
        List.of(texts).subList(0, leads),
        Stream.of(texts).skip(leads).map(BigDecimal::new).toList());
  }
}
