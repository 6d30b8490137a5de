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
  void batchesShareALoadAndAreSentInOrder() throws SQLException {
    BulkLoadStream stream = BulkLoadStream.start(batch(0), this::send, Duration.ofDays(1));

    assertThat(IntStream.range(1, 1_000).allMatch(number -> stream.offer(batch(number)))).isTrue();
    stream.finish();

    assertThat(sent).isEqualTo(IntStream.range(0, 1_000).mapToObj(Integer::toString).toList());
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
            },
            Duration.ofMillis(1));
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
            },
            Duration.ofDays(1));
    assertThat(IntStream.range(0, 10).allMatch(number -> stream.offer(batch(number)))).isFalse();
    assertThatThrownBy(stream::finish).isSameAs(refusal);
  }
}
