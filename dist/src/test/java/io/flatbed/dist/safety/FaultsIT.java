package io.flatbed.dist.safety;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.flatbed.dist.support.FeedTest;
import io.flatbed.dist.support.Mailbox;
import io.flatbed.dist.support.PluginJar;
import io.flatbed.dist.support.Ports;
import io.flatbed.dist.support.Product;
import io.flatbed.dist.support.Said;
import io.flatbed.testkit.Delivered;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FaultsIT extends FeedTest {
  private static final String ARCHIVED = "files: {path: inbox/*, archive: done/}\nsource: csv";
  private static final String TABLE_AND_FILE =
      "sinks: [{table: {name: t, create: true}}, {csv: out/a.csv}]";
  private static final String FAULTY =
      """
      @Step(name = "faulty", doc = "") record Faulty(String how) implements Validator, Notifier {
        public Check bind(Schema input, Context context) { return (row, problems) -> misbehave(); }
        public void send(Report report, Placeholders placeholders, Environment environment) { misbehave(); }
        void misbehave() {
          if (how.equals("throw")) throw new IllegalStateException("oops");
          if (how.equals("link")) throw new NoClassDefFoundError("gone");
          new java.util.concurrent.Semaphore(0).acquireUninterruptibly();
        }
      }\
      """;

  private void assertLoadsOnceAfterwards(int rows) {
    assertThat(feed.listing("out")).isEmpty();
    feed.pipeline(ARCHIVED, TABLE_AND_FILE);
    assertThat(feed.outcomes(0)).containsExactly("loaded");
    assertThat(feed.litter()).isEmpty();
    assertThat(feed.sql("select count(*) from t")).containsExactly(Integer.toString(rows));
  }

  @ParameterizedTest
  @ValueSource(strings = {"throw", "link", "hang"})
  void aPluginThatThrowsOrHangsFailsItsDeliveryAndIsNamed(String how) throws IOException {
    new PluginJar("vendor").code(FAULTY).installIn(feed, "vendor.jar");
    feed.pipeline(
        ARCHIVED, "steps: [{faulty: {how: " + how + "}}]", TABLE_AND_FILE, "limits: {stall: 3s}");
    assertThat(feed.fails("n\n1\n").messages()).contains("faulty", "feed.yaml:3");
    assertLoadsOnceAfterwards(1);
  }

  @Test
  void aNotifierThatHangsIsPending() throws IOException {
    new PluginJar("vendor").code(FAULTY).installIn(feed, "vendor.jar");
    feed.pipeline(
        ARCHIVED, TO_FILE, "notify: [{faulty: {how: hang, when: loaded}}]", "limits: {stall: 2s}");
    feed.put("inbox/a.csv", "n\n1\n");
    assertThat(feed.run(3).get(0).texts("/pending"))
        .singleElement()
        .asString()
        .contains("has not answered");
    assertThat(feed.listing("done")).containsExactly("a.csv");
  }

  @ParameterizedTest
  @ValueSource(strings = {"sinks: [{csv: out/a.csv}]", "sinks: [{table: {name: t, create: true}}]"})
  void aFullDiskLoadsNothingAndLosesNothing(String sinks) {
    feed.pipeline(ARCHIVED, sinks);
    feed.put(
        "inbox/a.csv",
        IntStream.range(0, 20_000)
            .mapToObj(n -> n + "x".repeat(100) + "\n")
            .collect(joining("", "n\n", "")));
    Said said = Product.runWithSmallFiles(feed).exits(3);
    assertThat(said.deliveries())
        .extracting(Delivered::outcome)
        .singleElement()
        .isIn("failed", "in-doubt");
    assertLoadsOnceAfterwards(20_000);
  }

  @Test
  void whatCouldNotBeDoneAfterTheCommitIsDoneByTheNextRun() throws Exception {
    int port = Ports.free();
    feed.pipeline(ARCHIVED, TABLE_AND_FILE, Mailbox.notifier(port, "security: none, when: loaded"));
    feed.put("inbox/a.csv", "n\n1\n");
    feed.put("done", "a file where the folder should be");
    assertThat(feed.run(3).get(0).texts("/pending")).hasSize(2);
    assertThat(feed.outcomes(3)).containsExactly("loaded");
    feed.delete("done");
    try (Mailbox mailbox = new Mailbox(port)) {
      assertThat(feed.outcomes(0)).isEmpty();
      assertThat(mailbox.subjects()).containsExactly("a.csv was loaded");
    }
    assertThat(feed.listing("done")).containsExactly("a.csv");
    assertThat(feed.sql("select count(*) from t")).containsExactly("1");
  }

  @Test
  void anOutputThatCannotHaveItsNameHoldsUpLaterFiles() {
    feed.pipeline(ARCHIVED, "sinks: [{csv: 'out/${file.name}'}]");
    feed.put("inbox/a.csv", "n\n1\n");
    feed.put("inbox/b.csv", "n\n2\n");
    assertThat(
            feed.runAndAt("journalled the plan", () -> feed.put("out/a.csv", "someone else's"))
                .exits(3)
                .deliveries())
        .hasSize(1);
    assertThat(feed.text("out/a.csv")).isEqualTo("someone else's");
    feed.delete("out/a.csv");
    assertThat(feed.outcomes(0)).containsExactly("loaded", "loaded");
    assertThat(feed.text("out/a.csv")).isEqualTo("n\n1\n");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{url: 'jdbc:postgresql://127.0.0.1:%d/x?user=u&password=${env:PW}'}",
        "{url: 'jdbc:postgresql://u:${env:PW}@127.0.0.1:%d'}",
        "{url:"
            + " 'jdbc:sqlserver://127.0.0.1:%d;loginTimeout=1;connectRetryCount=0;password={${env:PW}};='}",
        "{url: 'jdbc:h2:tcp://127.0.0.1:%d/x;PASSWORD=${env:PW}'}",
        "{url: 'jdbc:h2:no-such-%d;NONSENSE=${env:PW}', user: u, password: '${env:PW}'}"
      })
  void aPasswordIsNeverShownOrStoredEvenWhenDebugging(String connection) {
    feed.pipeline(
        ARCHIVED,
        TABLE_AND_FILE,
        "connections: {default: " + connection.formatted(Ports.free()) + "}");
    feed.put("inbox/a.csv", "n\n1\n");
    ProcessBuilder run = Product.process(feed.folder, "run", "feed.yaml", "--debug");
    run.environment().put("PW", "hunter-4471");
    Said said = Product.await(run);
    assertThat(said.exitCode()).isIn(2, 3);
    assertThat(said.all()).doesNotContain("hunter-4471");
    assertThat(feed.listing(".")).noneMatch(name -> feed.text(name).contains("hunter-4471"));
  }

  @Test
  void theStateIsTheOwnersAlone() throws IOException {
    feed.pipeline(ARCHIVED, TABLE_AND_FILE);
    feed.loads("n\n1\n");
    assertThat(
            PosixFilePermissions.toString(
                Files.getPosixFilePermissions(feed.folder.resolve(".flatbed"))))
        .isEqualTo("rwx------");
  }
}
