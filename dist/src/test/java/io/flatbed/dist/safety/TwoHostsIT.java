package io.flatbed.dist.safety;

import static org.assertj.core.api.Assertions.assertThat;

import io.flatbed.dist.support.Feed;
import io.flatbed.dist.support.OnDatabase;
import io.flatbed.dist.support.Said;
import io.flatbed.testkit.Delivered;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

@ParameterizedClass(name = "{0}")
@MethodSource(OnDatabase.THOSE + "servers")
class TwoHostsIT extends OnDatabase {
  @ParameterizedTest
  @ValueSource(strings = {"append", "upsert, key: [id]"})
  void twoHostsLoadEachFileOnce(String mode, @TempDir Path hosts) {
    tables("payments (id int, amount int)");
    List<CompletableFuture<Said>> runs = new ArrayList<>();
    IntStream.range(0, 12).forEach(id -> feed.put("inbox/" + id + ".csv", "id\n" + id + "\n"));
    for (String name : List.of("one", "two")) {
      Feed host = new Feed(hosts.resolve(name));
      database.connect(host);
      host.pipeline(
          "name: shared",
          "files: {path: '" + feed.folder + "/inbox/*', archive: '" + feed.folder + "/done/'}",
          "source: csv",
          "sinks: [{table: {name: payments, mode: " + mode + "}}]");
      runs.add(
          CompletableFuture.supplyAsync(
              () -> host.cli("run", "--json"), task -> new Thread(task).start()));
    }
    assertThat(
            runs.stream()
                .flatMap(run -> run.join().exits(0).deliveries().stream())
                .map(Delivered::outcome))
        .filteredOn("loaded"::equals)
        .hasSize(12);
    assertThat(feed.sql("select count(*) from payments")).containsExactly("12");
    assertThat(feed.listing("done")).hasSize(12);
  }
}
