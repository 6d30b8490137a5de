package io.flatbed.core.sort;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.primitives.Longs;
import io.flatbed.api.Sorter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExternalSorterTest {
  @TempDir Path scratch;

  @ParameterizedTest
  @ValueSource(longs = {1, 2_000, 1_000_000})
  void sortsStablyUnderAnyBudgetAndLeavesNoFile(long budget) throws IOException {
    Random random = new Random(budget);
    List<Map.Entry<byte[], Long>> expected = new ArrayList<>();
    try (ExternalSorter sorter =
        new ExternalSorter(
            new SortBudget(budget), () -> Files.createTempFile(scratch, "run", ""))) {
      for (long arrival = 0; arrival < 600; arrival++) {
        byte[] key = new byte[random.nextInt(11)];
        for (int at = 0; at < key.length; at++) {
          key[at] = (byte) (random.nextInt(8) == 0 ? 0xFF : 0);
        }
        sorter.add(key, Longs.toByteArray(arrival));
        expected.add(Map.entry(key, arrival));
      }
      expected.sort(Map.Entry.comparingByKey(Arrays::compareUnsigned));
      for (int reading = 0; reading < 2; reading++) {
        List<Long> arrivals = new ArrayList<>();
        for (Sorter.Cursor cursor = sorter.sorted(); cursor.next(); ) {
          arrivals.add(Longs.fromByteArray(cursor.value()));
        }
        assertThat(arrivals).isEqualTo(expected.stream().map(Map.Entry::getValue).toList());
      }
    }
    assertThat(scratch).isEmptyDirectory();
  }

  @ParameterizedTest
  @ValueSource(longs = {500_000, 50_000_000})
  void entriesLargerThanAPageSortAmongSmallOnes(long budget) throws IOException {
    List<Integer> lengths = List.of(300_000, 3, 299_999, 300_000, 0, 70_000, 5);
    try (ExternalSorter sorter =
        new ExternalSorter(
            new SortBudget(budget), () -> Files.createTempFile(scratch, "run", ""))) {
      for (int length : lengths) {
        sorter.add(new byte[length], new byte[length / 2]);
      }
      List<Integer> read = new ArrayList<>();
      for (Sorter.Cursor cursor = sorter.sorted(); cursor.next(); ) {
        assertThat(cursor.value()).hasSize(cursor.key().length / 2);
        read.add(cursor.key().length);
      }
      assertThat(read).isEqualTo(lengths.stream().sorted().toList());
    }
  }
}
