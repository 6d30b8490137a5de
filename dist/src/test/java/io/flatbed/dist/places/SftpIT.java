package io.flatbed.dist.places;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Stopwatch;
import com.icegreen.greenmail.util.GreenMailUtil;
import io.flatbed.dist.support.FeedTest;
import io.flatbed.dist.support.Mailbox;
import io.flatbed.dist.support.Ports;
import io.flatbed.dist.support.Product;
import io.flatbed.dist.support.Said;
import io.flatbed.engine.Cancellation;
import io.flatbed.engine.Engine;
import io.flatbed.engine.PipelineText;
import io.flatbed.engine.Result;
import io.flatbed.engine.Run;
import io.flatbed.engine.RunListener;
import io.flatbed.engine.RunOptions;
import io.flatbed.engine.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Logins, and partners' odd servers. The server's folder is the feed's own {@code far}. */
class SftpIT extends FeedTest {
  private static final String NO_STAT = "stat,lstat,fstat,setstat,fsetstat";
  private static final String MOVING = "files: {path: FAR/in/*.csv, archive: archive/, settle: 0s}";
  private static final String REPLYING = "sinks: [{csv: {path: \"FAR/out/${file.name}\"}}]";

  private OpenSsh server;

  @BeforeEach
  void startServer() throws IOException {
    server = OpenSsh.plain();
    feed.put("far/in/a.csv", "n\n1\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"host-ed25519", "host-ecdsa", "host-rsa"})
  void anyOneOfAServersKeysIsEnough(String key) throws IOException {
    Path hosts =
        feed.put("hosts", "# ours\n\n[127.0.0.1]:" + server.port() + " " + server.publicKey(key));
    server.keygen("-H", "-f", hosts.toString());
    assertThat(logIn("key: CLIENT, known-hosts: hosts").exits(0).all()).contains("matches 1 file");
    assertThat(logIn("key: CLIENT, host-key: \"" + server.fingerprint(key) + "\"").exits(0).all())
        .contains("matches 1 file");
  }

  @Test
  void anUnknownChangedOrRevokedHostKeyIsShown() throws IOException {
    String host = "[127.0.0.1]:" + server.port() + " ";
    String real = server.publicKey("host-ed25519");
    feed.put("changed", host + server.publicKey("client"));
    feed.put("revoked", host + real + "@revoked * " + real);
    feed.put("elsewhere", "[127.0.0.1]:1 " + real);
    for (String trust :
        List.of(
            "",
            "known-hosts: changed",
            "known-hosts: revoked",
            "known-hosts: elsewhere",
            "known-hosts: none",
            "host-key: \"" + server.fingerprint("client") + "\"")) {
      assertThat(logIn("key: CLIENT, " + trust).exits(3).all())
          .as(trust)
          .contains(server.fingerprint("host-ed25519"));
    }
  }

  @Test
  void keysAndPassphrasesAreTriedAndNeverShown() throws IOException {
    String trust = "host-key: \"" + server.fingerprint("host-ed25519") + "\", key: ";
    String locked = trust + server.keys.resolve("locked");
    logIn(locked + ", passphrase: " + OpenSsh.PASSPHRASE).exits(0);
    logIn(locked.replace("locked", "pkcs8") + ", passphrase: " + OpenSsh.PASSPHRASE).exits(0);
    assertThat(logIn(locked).exits(3).all()).contains("give its passphrase");
    assertThat(logIn(locked + ", passphrase: wrong-words").exits(3).all())
        .contains("check its passphrase")
        .doesNotContain("wrong-words");
    assertThat(logIn(trust + "CLIENT.pub").exits(3).all()).contains("no private key");
    assertThat(logIn(trust + server.keys.resolve("host-rsa")).exits(3).all())
        .contains("refuses the login");

    String key = Files.readString(server.keys.resolve("client"));
    feed.environment.put("KEY", key);
    assertThat(logIn(trust + "\"${env:KEY}\"").exits(2).all())
        .contains("takes the path of a file")
        .doesNotContain(key.lines().toList().get(1));
  }

  @Test
  void mistakesInPathsAndConnectionsAreFoundFirst() {
    String connection = server.connection(server.port(), "");
    assertThat(feed.mistakes(connection, "files: farr:/in/*.csv", "source: csv", TO_FILE))
        .contains("feed.yaml:2", "no connection", "far");
    assertThat(feed.mistakes(connection, "files: far:in/*.csv", "source: csv", TO_FILE))
        .contains("write far:/");
    assertThat(
            feed.mistakes(
                "connections: {db: {url: \"jdbc:h2:x;password=hunter22\"}}",
                INBOX,
                "sinks: [{csv: \"db:/a.csv\"}]"))
        .contains("needs a url such as")
        .doesNotContain("hunter22");
    assertThat(
            feed.mistakes(
                "connections: {far: {url: \"sftp://u:hunter22@127.0.0.1\", key: k}}",
                INBOX,
                "sinks: [{csv: \"far:/a.csv\"}]"))
        .contains("a password is an option of its own")
        .doesNotContain("hunter22");
  }

  @Test
  void aFilesNameCannotNameAConnection() {
    pipeline("", "files: inbox/*", "sinks: [{csv: \"${file.stem}/a.csv\"}]");
    feed.put("inbox/far:.csv", "n\n1\n");
    feed.run(0);
    assertThat(feed.listing("far:")).containsExactly("a.csv");
  }

  @Test
  void aServerMayForbidStat() throws IOException {
    server = OpenSsh.refusing(NO_STAT + ",posix-rename,fsync");
    feed.put("far/out/deep/a.csv", "older");
    pipeline(
        "",
        MOVING.replace("archive/", "FAR/done/new/"),
        "sinks: [{csv: {path: FAR/out/deep/a.csv, overwrite: true}}]");
    assertThat(feed.outcomes(0)).containsExactly("loaded");
    assertThat(feed.listing("far")).containsExactly("done/new/a.csv", "out/deep/a.csv");
    assertThat(feed.text("far/out/deep/a.csv")).isEqualTo("n\n1\n");
  }

  @Test
  void aServerThatForbidsRenamingIsFoundOutBeforeTheCommit() throws IOException {
    server = OpenSsh.refusing(NO_STAT + ",rename,posix-rename");
    String sinks = REPLYING.replace("[", "[{table: {name: t}}, ");
    pipeline("", MOVING, sinks);
    feed.sql("create table t (n int)");
    assertThat(feed.cli("check").exits(3).all()).contains("upload: direct");
    assertThat(feed.cli("run").exits(3).all()).contains("upload: direct");
    assertThat(feed.sql("select n from t")).isEmpty();
    assertThat(feed.listing("far")).containsExactly("in/a.csv");

    pipeline("upload: direct", MOVING, sinks);
    assertThat(feed.outcomes(0)).containsExactly("loaded");
    assertThat(feed.listing("far")).containsExactly("out/a.csv");
    assertThat(feed.sql("select n from t")).containsExactly("1");
  }

  @Test
  void aDirectUploadThatIsCutIsSentAgainFromItsStart() throws IOException {
    try (Cutter cutter = new Cutter(server)) {
      feed.pipeline(server.connection(cutter.port(), "upload: direct"), INBOX, far(REPLYING));
      for (int file = 0; file == 0 || cutter.disarm(); file++) {
        int answers = file;
        feed.put("inbox/" + file + ".csv", "n\n1\n");
        feed.runAndAt("journalled the plan", () -> cutter.cutAfter(answers, () -> {})).exits(0);
        assertThat(feed.text("far/out/" + file + ".csv")).isEqualTo("n\n1\n");
        assertThat(feed.listing("far/out")).hasSize(file + 1);
      }
    }
  }

  @Test
  void anAccountMayBeAllowedOnlyToWrite() throws IOException {
    server = OpenSsh.refusing(NO_STAT + ",opendir,read,remove");
    try (Mailbox mailbox = new Mailbox(Ports.free())) {
      feed.pipeline(
          server.connection(server.port(), ""),
          INBOX,
          far(REPLYING),
          Mailbox.notifier(mailbox.port(), "security: none, when: loaded, attach: outputs"));
      feed.loads("n\n1\n");
      assertThat(GreenMailUtil.getBody(mailbox.messages().get(0)))
          .contains("a.csv", Base64.getEncoder().encodeToString("n\n1\n".getBytes(UTF_8)));
    }
    feed.put("inbox/a.csv", "n\n2\n");
    assertThat(feed.cli("run").all()).contains("exists with other content");
    assertThat(feed.text("far/out/a.csv")).isEqualTo("n\n1\n");
  }

  @Test
  void aFileThatMayNotBeDeletedLoadsOnce() throws IOException {
    server = OpenSsh.refusing("remove,rename,posix-rename");
    pipeline("", MOVING, TO_FILE);
    assertThat(feed.cli("check").exits(3).all()).contains("archive-copy");
    assertThat(feed.cli("run").all()).contains("loaded", "permission denied");
    feed.delete("out/a.csv");
    assertThat(feed.cli("run").exitCode()).isNotZero();
    assertThat(feed.listing("out")).isEmpty();
    assertThat(feed.listing("archive")).containsExactly("a.csv");
  }

  @ParameterizedTest
  @ValueSource(strings = {"preview", "run --dry-run", "run"})
  void aFileThatGoesOnceReadIsNotUsedUpByALookOrAFailure(String command) {
    pipeline("", MOVING, "sinks: [{table: {name: t}}]");
    List<String> words = List.of(command.split(" ", -1));
    Product.run(
        Map.of(),
        Stream.concat(words.stream(), Stream.of(feed.pipelineFile().toString())).toList(),
        point -> feed.delete(point.equals("fetched the input") ? "far/in/a.csv" : "nothing"));
    assertThat(feed.listing("far")).isEmpty();

    feed.put("far/in/a.csv", "n\n22\n");
    feed.sql("create table t (n int)");
    assertThat(feed.outcomes(0)).containsExactly("loaded");
    assertThat(feed.outcomes(0)).containsExactly("loaded");
    assertThat(feed.sql("select n from t order by n")).containsExactly("1", "22");
    assertThat(feed.text("archive/a.csv") + feed.text("archive/a_2.csv"))
        .isEqualTo("n\n1\nn\n22\n");
  }

  @Test
  void aFileThatIsWithdrawnAfterALookIsSetAsideAndNotLoaded() {
    pipeline("", MOVING, TO_FILE);
    feed.cli("preview").exits(0);
    feed.delete("far/in/a.csv");
    assertThat(feed.cli("run").exits(0).err()).contains("fetched but not loaded", "set-aside");
    assertThat(feed.text(".flatbed/pipelines/feed/set-aside/a.csv")).isEqualTo("n\n1\n");
    assertThat(feed.listing("out")).isEmpty();
  }

  @Test
  void aRejectedFileThatWentOnceReadIsKept() {
    pipeline("", MOVING, TO_FILE);
    feed.put("far/in/a.csv", "m,n\n1,2,3\n");
    assertThat(feed.runAndAt("fetched the input", () -> feed.delete("far/in/a.csv")).exits(1).err())
        .contains("set-aside");
    assertThat(feed.text(".flatbed/pipelines/feed/set-aside/a.csv")).isEqualTo("m,n\n1,2,3\n");
    assertThat(feed.outcomes(0)).isEmpty();
  }

  @Test
  void aFileThatGoesHalfReadIsAFailure() throws IOException {
    feed.put("far/in/a.csv", "n\n" + "1\n".repeat(4_000_000));
    try (Cutter cutter = new Cutter(server)) {
      feed.pipeline(server.connection(cutter.port(), ""), far(MOVING), "source: csv", TO_FILE);
      Said said =
          feed.runAndAt("began", () -> cutter.cutAfter(5, () -> feed.delete("far/in/a.csv")));
      assertThat(said.exits(3).all()).contains("have it sent again");
    }
    assertThat(feed.listing("out")).isEmpty();
  }

  @Test
  void aStagedFileThatSomebodyTookIsLeftToTheOperator() {
    pipeline("", MOVING, REPLYING);
    Said said =
        feed.runAndAt(
            "journalled the plan", () -> feed.delete("far/out/" + feed.listing("far/out").get(0)));
    assertThat(said.all()).contains("is gone from its server");
    assertThat(feed.cli("run").all()).contains("is gone from its server");

    feed.delete(said.all().replaceFirst("(?s).*delete only (\\S+\\.json).*", "$1"));
    feed.run(0);
    assertThat(feed.listing("far")).containsExactly("out/a.csv");
  }

  @Test
  void aRunThatIsStoppedWhileItSendsIsRolledBack() throws IOException {
    pipeline("", MOVING, REPLYING);
    Cancellation stop = new Cancellation();
    try (Engine engine =
            Product.engine()
                .crashPoints(
                    point -> {
                      if (point.equals("staged a file")) {
                        stop.cancel();
                      }
                    })
                .build();
        Run run =
            engine
                .load(PipelineText.inFile(feed.pipelineFile()), Settings.NONE)
                .feed()
                .begin(RunOptions.DEFAULT, result -> {})) {
      run.deliverDue(stop);
    }
    assertThat(feed.listing("far")).containsExactly("in/a.csv");
  }

  @Test
  void aRejectedDeliveryOrADryRunLeavesNothingThere() {
    pipeline("", MOVING, REPLYING);
    feed.cli("check").exits(0);
    feed.run(0, "--dry-run");
    feed.put("far/in/a.csv", "m,n\n1,2\n1,2,3\n");
    feed.run(1);
    assertThat(feed.folder.resolve("far/out")).doesNotExist();
    assertThat(feed.listing("far")).containsExactly("in/a.csv");
  }

  @Test
  void lookupsSplitsWorkbooksRejectTablesAndNamedFilesWorkThere() {
    feed.put("far/codes.csv", "n,word\n1,one\n");
    feed.put("far/parts/0002.csv", "left over");
    feed.put("far/elsewhere/b.csv", "n,m\n1,2\n7,8\n");
    pipeline(
        "",
        "steps: [{lookup: {file: FAR/codes.csv, match: {n: n}, take: {word: word}}}]",
        "rejects: {allow: 1, path: FAR/rejects.csv.gz, table: bad}",
        "sinks: [{split: {path: \"FAR/parts/${part}.csv\", rows: 5, overwrite: true}}, {excel:"
            + " FAR/book.xlsx}]");
    assertThat(feed.cli("check").exits(0).all()).contains("codes.csv is there");
    assertThat(feed.outcomes(0, far("FAR/elsewhere/b.csv"))).containsExactly("partial");
    assertThat(feed.listing("far"))
        .containsExactly(
            "book.xlsx",
            "codes.csv",
            "elsewhere/b.csv",
            "in/a.csv",
            "parts/0001.csv",
            "rejects.csv.gz");
    assertThat(feed.text("far/parts/0001.csv")).isEqualTo("n,m,word\n1,2,one\n");
    assertThat(feed.sql("select count(*) from bad")).containsExactly("1");
  }

  @Test
  void filesThatComeTogetherAreQuarantinedTogether() {
    feed.put("far/in/0.csv", "");
    pipeline("", MOVING.replace("}", ", together: true, quarantine: FAR/bad/}"), TO_FILE);
    assertThat(feed.outcomes(1)).containsExactly("rejected");
    assertThat(feed.listing("far")).containsExactly("bad/0.csv", "bad/a.csv");
  }

  @Test
  void aFilesOwnTimeDoesNotSettleIt() throws IOException {
    pipeline("", MOVING.replace("0s", "1h"), TO_FILE);
    Files.setLastModifiedTime(feed.folder.resolve("far/in/a.csv"), FileTime.fromMillis(0));
    Cancellation soon = new Cancellation();
    CompletableFuture.delayedExecutor(2, TimeUnit.SECONDS).execute(soon::cancel);
    try (Engine engine = Product.engine().build();
        Run run =
            engine
                .load(PipelineText.inFile(feed.pipelineFile()), Settings.NONE)
                .feed()
                .begin(RunOptions.DEFAULT, result -> {})) {
      assertThat(run.deliver(run.due().get(0), soon)).isEmpty();
    }
  }

  @Test
  void transfersAreToldAsTheyGo() throws IOException {
    pipeline("", MOVING, REPLYING);
    List<String> told = new CopyOnWriteArrayList<>();
    RunListener listener =
        new RunListener() {
          @Override
          public Runnable transferring(Path file, long bytes, LongSupplier position) {
            return () -> told.add(file + " " + position.getAsLong() + "/" + bytes);
          }

          @Override
          public void finished(Result result) {}
        };
    try (Engine engine = Product.engine().build();
        Run run =
            engine
                .load(PipelineText.inFile(feed.pipelineFile()), Settings.NONE)
                .feed()
                .begin(RunOptions.DEFAULT, listener)) {
      run.deliverDue(new Cancellation());
    }
    assertThat(told).containsExactly(far("FAR/in/a.csv 4/4"), far("FAR/out/a.csv 4/4"));
  }

  @Test
  void anIdleSessionThatWasDroppedIsNoTryAtPublishing() throws IOException {
    try (Cutter cutter = new Cutter(server)) {
      feed.pipeline(
          server.connection(cutter.port(), ""), far(MOVING), "source: csv", far(REPLYING));
      Said said =
          feed.runAndAt(
              "journalled the plan",
              () ->
                  cutter.cutAfter(
                      0, () -> feed.delete("far/out/" + feed.listing("far/out").get(0))));
      assertThat(said.exits(3).all()).contains("is gone from its server");
    }
  }

  @Test
  void filesThatComeTogetherAreNotFetchedBeforeTheySettle() throws IOException {
    pipeline("", MOVING.replace("0s", "1s, together: true"), TO_FILE);
    Stopwatch sinceTheStart = Stopwatch.createStarted();
    List<Duration> fetched = new ArrayList<>();
    feed.runAndAt("fetched the input", () -> fetched.add(sinceTheStart.elapsed())).exits(0);
    assertThat(fetched).singleElement().matches(after -> after.toSeconds() >= 1);
  }

  @Test
  void aLoadedFileWaitsForItsArchiveWhateverTakesItsName() {
    pipeline(
        "",
        MOVING.replace("settle", "ready: ready, settle"),
        "sinks: [{csv: \"out/${delivery}.csv\"}]");
    feed.put("far/in/ready", "");
    feed.runAndAt("journalled the plan", () -> feed.put("archive", "in the way")).exits(3);
    feed.put("far/in/a.csv", "n\n22\n");
    feed.delete("far/in/ready");
    assertThat(feed.cli("run").exits(3).err()).doesNotContain("set-aside");

    feed.delete("archive");
    feed.put("far/in/ready", "");
    feed.run(0);
    assertThat(feed.text("archive/a.csv") + feed.text("archive/a_2.csv"))
        .isEqualTo("n\n1\nn\n22\n");
    assertThat(feed.listing("out")).hasSize(2);
  }

  @Test
  void aFileThatOnlyTheSpoolHasIsNotForgottenWithItsGlob() {
    pipeline("", MOVING, "sinks: [{table: {name: missing}}]");
    feed.runAndAt("fetched the input", () -> feed.delete("far/in/a.csv"));
    feed.pipeline(INBOX, TO_FILE);
    assertThat(feed.cli("run").exits(0).err()).contains("a.csv", "has not loaded", "spool");
  }

  @Test
  void anArchiveThatMayOnlyBeWrittenGetsEachFileOnce() throws IOException {
    server = OpenSsh.refusing(NO_STAT + ",opendir,read");
    pipeline("", "files: {path: inbox/*, archive: FAR/done/}", TO_FILE);
    for (int file = 1; file <= 13; file++) {
      feed.put("inbox/a.csv", "n\n" + file + "\n");
      feed.runAndAt(
              "published a file",
              () -> {
                throw new IllegalStateException("cut short");
              })
          .exits(3);
      feed.run(0);
      assertThat(feed.listing("far/done")).hasSize(file);
    }
  }

  private Said logIn(String options) {
    feed.pipeline(
        "connections: {far: {url: \"sftp://%s@127.0.0.1:%d\", %s}}"
            .formatted(
                OpenSsh.USER,
                server.port(),
                options.replace("CLIENT", server.keys.resolve("client").toString())),
        far("files: FAR/in/*.csv"),
        "source: csv",
        TO_FILE);
    return feed.cli("check");
  }

  private void pipeline(String options, String... sections) {
    feed.pipeline(
        server.connection(server.port(), options), "source: csv", far(String.join("\n", sections)));
  }

  private String far(String text) {
    return text.replace("FAR", "far:" + feed.folder.resolve("far"));
  }
}
