package io.flatbed.plugin.database.lookup;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import io.flatbed.api.data.Batch;
import io.flatbed.api.data.Cells;
import io.flatbed.api.data.SortKeys;
import io.flatbed.api.data.Type;
import io.flatbed.plugin.database.spi.ColumnType;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/**
 * Asks another reference once for each key of a batch, and not at all for those that it remembers.
 */
final class RememberedAnswers implements Reference {
  private static final long MOST_BYTES = 8 << 20;
  private static final int BYTES_PER_OBJECT = 64;

  private final Reference asked;

  /** Whether another lookup may create a row that this one has not found. */
  private final boolean mayGrow;

  private final Map<String, List<Match>> remembered = new ConcurrentHashMap<>();
  private long bytes;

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
    List<String> keyOfRow =
        IntStream.range(0, all.size())
            .mapToObj(
                row ->
                    new String(joined.bytes(), joined.start(row), joined.length(row), ISO_8859_1))
            .toList();
    Map<String, List<Match>> answers = new HashMap<>(2 * all.size());
    Batch unknown =
        all.filter(
            row -> {
              List<Match> known = remembered.get(keyOfRow.get(row));
              return answers.putIfAbsent(keyOfRow.get(row), known == null ? List.of() : known)
                      == null
                  && known == null;
            });
    List<List<Match>> fresh = unknown.size() == 0 ? List.of() : asked.ask(unknown.columns(), most);
    for (int row = 0; row < fresh.size(); row++) {
      String key = keyOfRow.get((int) unknown.record(row));
      answers.put(key, fresh.get(row));
      if (!(mayGrow && fresh.get(row).isEmpty())) {
        remember(key, fresh.get(row));
      }
    }
    return keyOfRow.stream().map(key -> requireNonNull(answers.get(key))).toList();
  }

  /** When it is full it forgets all. The keys that come often are soon back. */
  private synchronized void remember(String key, List<Match> matches) {
    long size = 2L * BYTES_PER_OBJECT + key.length();
    for (Match match : matches) {
      size += BYTES_PER_OBJECT + match.packed().length;
    }
    if (size > MOST_BYTES) {
      return;
    }
    if (bytes + size > MOST_BYTES) {
      remembered.clear();
      bytes = 0;
    }
    remembered.put(key, matches);
    bytes += size;
  }
}
