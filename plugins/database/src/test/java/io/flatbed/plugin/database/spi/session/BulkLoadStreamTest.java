package io.flatbed.plugin.database.spi.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.flatbed.api.data.Cells;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BulkLoadStreamTest {
  private final List<String> sent = new ArrayList<>();

  private static List<Cells> batch(Object name) {
    return List.of(Cells.repeat(name.toString(), 1));
  }

  private void send(Iterator<List<Cells>> batches) {
    batches.forEachRemaining(batch -> sent.add(batch.get(0).text(0)));
  }

  @Test
  void everyBatchThatItTakesIsSentInOrder() throws SQLException {
    List<String> taken = new ArrayList<>(List.of("first"));
    BulkLoadStream stream = BulkLoadStream.start(batch("first"), this::send);
    for (int number = 0; number < 1_000 && stream.offer(batch(number)); number++) {
      taken.add(Integer.toString(number));
    }
    stream.finish();
    assertThat(sent).isEqualTo(taken);
  }

  @Test
  void itEndsByItselfWhenNoMoreComes() throws SQLException {
    CompletableFuture<Boolean> ended = new CompletableFuture<>();
    BulkLoadStream stream =
        BulkLoadStream.start(
            batch("first"),
            batches -> {
              send(batches);
              ended.complete(true);
            });
    assertThat(ended).succeedsWithin(Duration.ofMinutes(1));
    assertThat(stream.offer(batch("late"))).isFalse();
    stream.finish();
    assertThat(sent).containsExactly("first");
  }

  @Test
  void aRefusalReleasesWhoeverWaitsForRoomAndIsThrownAtTheEnd() {
    SQLException refusal = new SQLException("refused");
    BulkLoadStream stream =
        BulkLoadStream.start(
            batch("first"),
            batches -> {
              throw refusal;
            });
    assertThat(IntStream.range(0, 10).allMatch(number -> stream.offer(batch(number)))).isFalse();
    assertThatThrownBy(stream::finish).isSameAs(refusal);
  }
}
