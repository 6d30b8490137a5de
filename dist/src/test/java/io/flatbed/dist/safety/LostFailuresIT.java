package io.flatbed.dist.safety;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.flatbed.dist.support.FeedTest;
import io.flatbed.dist.support.Mailbox;
import io.flatbed.dist.support.PluginJar;
import io.flatbed.dist.support.Ports;
import io.flatbed.dist.support.Product;
import io.flatbed.dist.support.Relay;
import io.flatbed.dist.support.Said;
import io.flatbed.dist.support.Signatures;
import io.flatbed.dist.support.Watching;
import io.flatbed.testkit.Delivered;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.Socket;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Failures that must be told, and must hold up nothing else. */
class LostFailuresIT extends FeedTest {
  private static final String ARCHIVED =
      "files: {path: inbox/*, archive: done/, settle: 0s, poll: 50ms}\nsource: csv";

  @Test
  void anErrorAfterTheCommitChangesNothingOfIt() {
    feed.pipeline(ARCHIVED, "sinks: [{table: {name: t, create: true}}, {csv: out/a.csv}]");
    feed.put("inbox/a.csv", "n\n1\n");

    Said said =
        feed.runAndAt(
            "committed",
            () -> {
              throw new NoClassDefFoundError("gone");
            });

    assertThat(said.exits(0).deliveries()).extracting(Delivered::outcome).containsExactly("loaded");
    assertThat(feed.listing(".")).contains("out/a.csv", "done/a.csv");
  }

  @Test
  void watchOutlivesAnyError() throws Exception {
    new PluginJar("vendor")
        .code(
            """
            @Step(name = "faulty", doc = "") record Faulty() implements Validator {
              public Check bind(Schema input, Context context) {
                if (!Files.exists(context.folder().resolve("mended"))) throw new java.util.ServiceConfigurationError("no provider");
                return (row, problems) -> {};
              }
            }\
            """)
        .installIn(feed, "vendor.jar");
    feed.pipeline(ARCHIVED, "steps: [faulty]", TO_FILE);
    feed.put("inbox/a.csv", "n\n1\n");

    try (Watching watch = new Watching(feed, "feed.yaml")) {
      watch.awaitSaying("a.csv: failed");
      feed.put("mended", "");
      watch.awaitFile("done/a.csv");

      assertThat(watch.said()).contains("no provider", "vendor.jar");
    }
  }

  @Test
  void aJarWithStaleSignaturesStopsOnlyThoseThatNeedIt() throws IOException {
    PluginJar jar =
        new PluginJar("vendor")
            .code(
                """
                @Step(name = "fine", doc = "") record Fine() implements Validator {
                  public Check bind(Schema input, Context context) { return (row, problems) -> {}; }
                }\
                """);
    jar.entries().putAll(Signatures.ofAnotherJar(feed.folder));
    jar.installIn(feed, "shaded.jar");
    feed.pipeline(ARCHIVED, TO_FILE);
    feed.put("inbox/a.csv", "n\n1\n");

    assertThat(feed.cli("run").exits(0).err()).contains("shaded.jar", "signature");
    assertThat(feed.mistakes(ARCHIVED, "steps: [fine]", TO_FILE)).contains("could not be loaded");
  }

  @Test
  @Timeout(value = 1, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void aSinkCannotAskForPassesWithoutEnd() throws IOException {
    new PluginJar("vendor")
        .code(
            """
            @Step(name = "again", doc = "") record Again() implements Sink {
              public SinkWriter open(Schema input, Context context) { throw new ReplayException(new Exception("once more")); }
            }\
            """)
        .installIn(feed, "vendor.jar");
    feed.pipeline(ARCHIVED, "sinks: [again]");

    assertThat(feed.fails("n\n1\n").messages()).contains("passes");
  }

  @Test
  void aMistakeThatShowsInADeliveryIsRecordedAndToldAndLeavesNothingStaged() throws Exception {
    try (Mailbox mailbox = new Mailbox(Ports.free())) {
      feed.pipeline(
          "files: inbox/*\nsource: {raw-staging: {table: staged}}",
          "sinks: [{table: {name: t, mode: upsert, key: [id]}}]",
          Mailbox.notifier(mailbox.port(), "security: none"));
      feed.sql("create table t (ident int)");
      feed.put("inbox/a.csv", "ident\n1\n");

      assertThat(feed.cli("run").exits(2).err()).contains("has no column id");

      assertThat(mailbox.subjects()).containsExactly("a.csv could not be loaded");
      assertThat(feed.cli("history").out()).contains("a.csv: failed", "has no column id");
      assertThat(feed.sql("select count(*) from staged")).containsExactly("0");
    }
  }

  @Test
  void anUnknownRecipientKeepsTheMailFromNobodyElse() throws IOException {
    List<String> taken = new CopyOnWriteArrayList<>();
    try (Relay server = new Relay(client -> refuseGone(client, taken))) {
      feed.pipeline(
          ARCHIVED,
          TO_FILE,
          Mailbox.notifier(server.port(), "security: none, cc: gone@example.com"));
      feed.rejects("a,b\n1\n");
      feed.delete("inbox/a.csv");

      assertThat(feed.outcomes(0)).isEmpty();
      assertThat(taken).containsExactly("RCPT TO:<business@example.com>", ".");
    }
  }

  private static void refuseGone(Socket client, List<String> taken) throws IOException {
    BufferedReader in = new BufferedReader(new InputStreamReader(client.getInputStream(), UTF_8));
    client.getOutputStream().write("220 test\r\n".getBytes(UTF_8));
    boolean inBody = false;
    for (String line; (line = in.readLine()) != null; ) {
      boolean gone = line.contains("<gone@");
      if ((line.startsWith("RCPT") && !gone) || line.equals(".")) {
        taken.add(line);
      }
      inBody &= !line.equals(".");
      if (!inBody) {
        inBody = line.equals("DATA");
        client
            .getOutputStream()
            .write(
                (gone ? "550 no such user\r\n" : inBody ? "354 go on\r\n" : "250 ok\r\n")
                    .getBytes(UTF_8));
      }
    }
  }

  @Test
  void oneGarbledLineHidesNoOtherHistory() {
    feed.pipeline(ARCHIVED, TO_FILE);
    feed.loads("n\n1\n");
    String file = ".flatbed/pipelines/feed/history.jsonl";
    feed.put(file, feed.text(file) + "{\"version\":1,\"report\":{\"deli\0\0\n{\"version\":1}\n");
    feed.loads("n\n2\n");

    Said said = feed.cli("history", "--json").exits(0);

    assertThat(said.deliveries()).hasSize(2);
    assertThat(said.err()).contains("history.jsonl", "damaged");
  }

  @Test
  void aFullDiskNamesWhatWasBeingWritten() {
    feed.pipeline(ARCHIVED, TO_FILE);
    feed.put("inbox/a.csv", "n\n" + "1234567890\n".repeat(100_000));

    assertThat(Product.runWithSmallFiles(feed).exits(3).deliveries().get(0).messages())
        .contains("out/a.csv");
  }

  @Test
  void aPipelineIsNeverTakenForData() {
    feed.pipeline("files: {path: '*', quarantine: bad/}\nsource: csv", TO_FILE);
    Path second = feed.put("second.yaml", feed.text("feed.yaml"));

    assertThat(feed.cli("run", second).exits(2).err()).contains("is a pipeline");
    assertThat(feed.outcomes(0)).isEmpty();
  }
}
