package io.flatbed.plugin.database.lookup;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.flatbed.api.data.Batch;
import io.flatbed.api.data.Cells;
import io.flatbed.api.data.SortKeys;
import io.flatbed.api.data.Type;
import io.flatbed.plugin.database.spi.ColumnType;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;

/**
 * Asks another reference once for each key of a batch, and not at all for those that it remembers.
 */
final class RememberedAnswers implements Reference {
  private static final long MOST_BYTES = 8 << 20;
  private static final int BYTES_PER_VALUE = 80;

  /**
   * Keys that never come again would cost more to remember than to ask for, so past this many only
   * some are.
   */
  private static final int ALL_UP_TO = 32 * 1024;

  private static final int THEN_ONE_IN = 16;

  private final Reference asked;

  /** Whether another lookup may create a row that this one has not found. */
  private final boolean mayGrow;

  private final AtomicLong misses = new AtomicLong();
  private final Cache<ByteBuffer, List<Match>> remembered =
      Caffeine.newBuilder()
          .maximumWeight(MOST_BYTES)
          .weigher(RememberedAnswers::bytesOf)
          .executor(Runnable::run)
          .build();

  RememberedAnswers(Reference asked, boolean mayGrow) {
    this.mayGrow = mayGrow;
    this.asked = asked;
  }

  @Override
  public String name() {
    return asked.name();
  }

  @Override
  public List<ColumnType> matched() {
    return asked.matched();
  }

  @Override
  public List<Type> taken() {
    return asked.taken();
  }

  @Override
  public List<List<Match>> ask(List<Cells> keys, int most) throws IOException {
    Batch all = Batch.of(keys);
    Cells joined =
        SortKeys.of(
            all.size(),
            keys.stream().map(cells -> new SortKeys.Part(cells, Type.Kind.TEXT, false)).toList());
    List<ByteBuffer> keyOfRow =
        IntStream.range(0, all.size()).mapToObj(row -> ByteBuffer.wrap(joined.copy(row))).toList();
    Map<ByteBuffer, List<Match>> answers = new HashMap<>(2 * all.size());
    Batch unknown =
        all.filter(
            row -> {
              List<Match> known = remembered.getIfPresent(keyOfRow.get(row));
              return answers.putIfAbsent(keyOfRow.get(row), known == null ? List.of() : known)
                      == null
                  && known == null;
            });
    List<List<Match>> fresh = unknown.size() == 0 ? List.of() : asked.ask(unknown.columns(), most);
    long missed = misses.getAndAdd(fresh.size());
    for (int row = 0; row < fresh.size(); row++, missed++) {
      ByteBuffer key = keyOfRow.get((int) unknown.record(row));
      answers.put(key, fresh.get(row));
      if ((missed < ALL_UP_TO || missed % THEN_ONE_IN == 0)
          && !(mayGrow && fresh.get(row).isEmpty())) {
        remembered.put(key, fresh.get(row));
      }
    }
    return keyOfRow.stream().map(key -> requireNonNull(answers.get(key))).toList();
  }

  private static int bytesOf(ByteBuffer key, List<Match> matches) {
    long bytes = (long) BYTES_PER_VALUE + key.remaining();
    for (Match match : matches) {
      bytes +=
          BYTES_PER_VALUE
              + match.values().stream()
                  .mapToLong(text -> BYTES_PER_VALUE + 2L * String.valueOf(text).length())
                  .sum();
    }
    return (int) Math.min(bytes, Integer.MAX_VALUE);
  }
}
