package io.flatbed.dist.places;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Named.named;

import io.flatbed.api.Scope;
import io.flatbed.dist.support.Feed;
import io.flatbed.dist.support.Relay;
import io.flatbed.testkit.TestStore;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each answer of a delivery is lost in turn, while a receiver takes the output just then. */
class CutConnectionsIT {

  static Stream<Named<Scope.Factory<Server>>> servers() {
    return Stream.of(
        named("SFTP", OpenSsh::plain),
        named("S3", S3Proxy::running),
        named("Azure", Azurite::running));
  }

  @ParameterizedTest
  @MethodSource("servers")
  void aLostAnswerIsNeitherAFailureNorASecondFile(
      Scope.Factory<Server> started, @TempDir Path folders) throws IOException {
    Server server = started.make();
    int answers = 0;
    try (Cutter cutter = new Cutter(server)) {
      for (boolean wasCut = true; wasCut; answers++) {
        Feed feed = new Feed(folders.resolve("after-" + answers));
        TestStore far = server.emptyStore(feed.folder.resolve("far"), cutter.port());
        far.put("in/a.csv", "n\n1\n".getBytes(UTF_8));
        feed.pipeline(
            far.connections(),
            """
            files: {path: FAR/in/*.csv, archive: archive/, settle: 0s}
            source: csv
            sinks: [{csv: {path: "FAR/out/${file.name}"}}]
            """
                .replace("FAR", far.root()));
        List<String> received = new CopyOnWriteArrayList<>();
        cutter.cutAfter(answers, () -> receive(far, received));
        List<String> outcomes = feed.outcomes(0);
        wasCut = cutter.disarm();
        receive(far, received);

        String when = "cut after " + answers + " answers";
        assertThat(outcomes).as(when).containsExactly("loaded");
        assertThat(received).as(when).containsExactly("n\n1\n");
        assertThat(far.files()).as(when).isEmpty();
        assertThat(feed.listing("archive")).as(when).containsExactly("a.csv");
        assertThat(feed.litter()).as(when).isEmpty();
      }
    }
    assertThat(answers).isGreaterThan(8);
  }

  @ParameterizedTest
  @MethodSource("servers")
  void aLostAnswerDoesNotAppendTwice(Scope.Factory<Server> started, @TempDir Path folder)
      throws IOException {
    Server server = started.make();
    try (Cutter cutter = new Cutter(server)) {
      Feed feed = new Feed(folder);
      TestStore far = server.emptyStore(folder.resolve("far"), cutter.port());
      feed.pipeline(
          far.connections(),
          Feed.INBOX,
          "sinks: [{csv: {path: " + far.root() + "/all.csv, append: true}}]");
      StringBuilder all = new StringBuilder("n\n");
      for (int row = 0; row < 2 || cutter.disarm(); row++) {
        int answers = row - 1;
        feed.put("inbox/" + row + ".csv", "n\n" + row + "\n");
        feed.runAndAt("journalled the plan", () -> cutter.cutAfter(answers, () -> {})).exits(0);
        assertThat(far.files())
            .containsExactly(Map.entry("all.csv", all.append(row).append("\n").toString()));
      }
    }
  }

  @ParameterizedTest
  @MethodSource("servers")
  void aServerThatSaysNothingIsGivenUp(Scope.Factory<Server> started, @TempDir Path folder)
      throws IOException {
    AtomicInteger connections = new AtomicInteger();
    try (Relay silent =
        new Relay(
            client -> {
              connections.incrementAndGet();
              client.getInputStream().transferTo(OutputStream.nullOutputStream());
            })) {
      Feed feed = new Feed(folder);
      TestStore far = started.make().emptyStore(folder.resolve("far"), silent.port());
      feed.pipeline(
          far.connections().replaceFirst("url:", "timeout: 100ms, url:"),
          "files: far:/in/*.csv",
          "source: csv",
          Feed.TO_FILE);
      assertThat(feed.cli("run").exits(3).all()).contains("far:/in", "cannot be reached");
      assertThat(connections).hasValueGreaterThan(1);
    }
  }

  private static void receive(TestStore far, List<String> received) throws IOException {
    String output = far.files().get("out/a.csv");
    if (output != null) {
      received.add(output);
      far.delete("out/a.csv");
    }
  }
}
