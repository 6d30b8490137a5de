package io.flatbed.dist;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.hash.Hashing;
import io.flatbed.dist.support.Feed;
import io.flatbed.dist.support.LargeFile;
import io.flatbed.dist.support.Product;
import io.flatbed.engine.Cancellation;
import io.flatbed.engine.Cluster;
import io.flatbed.engine.Engine;
import io.flatbed.engine.Loaded;
import io.flatbed.engine.PipelineText;
import io.flatbed.engine.Result;
import io.flatbed.engine.Run;
import io.flatbed.engine.RunOptions;
import io.flatbed.engine.Settings;
import io.flatbed.testkit.Xlsx;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * A run with a cluster gives what one without does. This cluster is another engine, which does all
 * its work twice.
 */
class ClusterIT {
  private static final String ROWS = LargeFile.text(250_000, 9_973);
  private static final String STEPS =
      "source: csv\nrejects: {allow: all}\nsteps:\n" + LargeFile.TYPED + "\n";

  @TempDir private Path folder;

  private final List<String> warnings = new CopyOnWriteArrayList<>();
  private final List<String> assignments = new ArrayList<>();
  private Consumer<Path> afterwards = feed -> {};

  static Stream<String> pipelines() {
    return Stream.of(
        STEPS
            + "  - derive: {day: TODAY()}\n"
            + "  - set: {from: '${file.name}'}\n"
            + "sinks: [{csv: {path: out/a.csv, when: net > 5000}}, {split: {path:"
            + " 'out/${part}.csv', rows: 9000, when: otherwise}}]",
        "source: csv\n"
            + "rejects: {allow: all}\n"
            + "sinks: [{split: {path: 'out/${part}.csv', size: 3MB}}]",
        STEPS
            + "  - derive: {line: LINE(), n: ROW_NUMBER()}\n"
            + "formats: {empty: [plain]}\n"
            + "sinks: [{csv: out/a.csv}]",
        STEPS
            + "  - check: {name: {unique: true}}\n"
            + "  - sort: [net]\n"
            + "sinks: [{csv: out/a.csv}, {table: {name: t, create: true}}]",
        STEPS.replace("allow: all", "allow: 0") + "sinks: [{csv: out/a.csv}]");
  }

  @ParameterizedTest
  @MethodSource("pipelines")
  void rangesGiveTheRowsCountsAndLinesOfALocalRun(String yaml) throws IOException {
    assertSame("files: inbox/*\n" + yaml, feed -> feed.put("inbox/a.csv", ROWS));
    assertThat(assignments).hasSizeGreaterThan(2);
    assertThat(warnings).isEmpty();
  }

  @Test
  void aFooterIsHeldAgainstTheRowsOfAllRanges() throws IOException {
    Map<String, String> result =
        assertSame(
            "files: inbox/*\nsource: csv\nsinks: [{csv: out/a.csv}]",
            feed ->
                feed.put(
                    "inbox/a.csv",
                    LargeFile.text(250_000, Integer.MAX_VALUE) + "\r\n(250000 rows affected)\r\n"));
    assertThat(result).containsEntry("outcome", "\"loaded\"");
    assertThat(warnings).isEmpty();
  }

  @Test
  void theDriverReadsOnFromAnotherTable() throws IOException {
    assertSame(
        "files: inbox/*\n" + STEPS + "sinks: [{csv: out/a.csv}]",
        feed ->
            feed.put(
                "inbox/a.csv", ROWS.replace("\r\n130001,", "\r\n\r\nname,id,note,net\r\n130001,")));
    assertThat(warnings)
        .singleElement()
        .asString()
        .containsPattern("reads a.csv itself from line \\d{5,6},");
  }

  @Test
  void packedFilesAndWorkbooksAreATaskEach() throws IOException {
    Xlsx book = new Xlsx();
    byte[] workbook = book.sheet("S", book.text("id"), book.number("7", "0")).bytes();
    assertSame(
        """
        files: {path: inbox/*, together: true}
        rejects: {allow: all}
        parts:
          - {entry: '*.xlsx', source: excel, steps: [{derive: {id: id + 1}}], sinks: [{csv: out/x.csv}]}
          - {entry: '*.gz', source: csv, steps: [{filter: id != "3"}], sinks: [{csv: out/z.csv}]}
        """,
        feed -> {
          feed.put("inbox/a.xlsx", workbook);
          feed.put("inbox/b.csv.gz", gzip(LargeFile.text(900, 97)));
          feed.put("inbox/c.csv.gz", gzip(LargeFile.text(500, 89)));
        });
    assertThat(assignments).hasSize(3);
    assertThat(warnings).isEmpty();
  }

  @Test
  void anEncryptedFileIsATaskThatHoldsNoKey() throws IOException {
    Path fixtures = Product.REPOSITORY.resolve("dist/src/test/pgp");
    byte[] sealed = Files.readAllBytes(fixtures.resolve("ocb.csv.pgp"));

    Map<String, String> result =
        assertSame(
            "files: {path: inbox/*, decrypt: %s}\nsource: csv\nsinks: [{csv: out/a.csv}]"
                .formatted(fixtures.resolve("made-up-key.asc")),
            feed -> feed.put("inbox/a.csv.pgp", sealed));

    assertThat(result).containsEntry("outcome", "\"loaded\"");
    assertThat(assignments).singleElement().asString().doesNotContain("made-up-key");
    assertThat(warnings).isEmpty();
  }

  @Test
  void whatAClusterHasLoadedIsADuplicateWithoutOne() throws IOException {
    Feed feed =
        feed("a", "files: inbox/*\n" + STEPS + "sinks: [{csv: {path: out/a.csv, append: true}}]");
    feed.put("inbox/a.csv", ROWS);
    run(feed, true, Map.of());
    feed.put("inbox/b.csv", ROWS + "\r\n");
    assertThat(feed.outcomes(0)).containsExactly("duplicate");
  }

  @Test
  void noSecretIsShippedAndAWorkerThatLacksOneIsNotBelieved() throws IOException {
    String yaml =
        "files: inbox/*\n"
            + "connections: {default: {url: 'jdbc:h2:mem:cluster', password: '${env:HUSH}'}}\n"
            + STEPS;
    Feed needless = feed("a", yaml + "sinks: [{table: {name: t, create: true, when: id < 9}}]");
    needless.put("inbox/a.csv", ROWS);
    run(needless, true, Map.of("HUSH", "hunter2"));
    assertThat(warnings).isEmpty();
    Feed needed =
        feed(
            "b",
            yaml
                + "  - derive: {key: 'SHA256(\"${env:HUSH}\")'}\n"
                + "  - filter: id == 1\n"
                + "sinks: [{csv: out/a.csv}]");
    needed.put("inbox/a.csv", ROWS);
    run(needed, true, Map.of("HUSH", "hunter2"));
    assertThat(needed.text("out/a.csv"))
        .contains(Hashing.sha256().hashString("hunter2", UTF_8).toString());
    assertThat(warnings).singleElement().asString().contains("other plugins, variables or secrets");
    assertThat(assignments).isNotEmpty().noneMatch(assignment -> assignment.contains("hunter2"));
  }

  @Test
  void aDamagedSpoolFailsTheDelivery() throws IOException {
    Feed feed = feed("a", "files: inbox/*\n" + STEPS + "sinks: [{csv: out/a.csv}]");
    feed.put("inbox/a.csv", ROWS);
    afterwards =
        home ->
            Feed.listing(home).stream()
                .filter(name -> name.contains("/share"))
                .forEach(
                    name -> {
                      try (RandomAccessFile spool =
                          new RandomAccessFile(home.resolve(name).toFile(), "rw")) {
                        spool.seek(spool.length() - 9);
                        spool.write(0);
                      } catch (IOException e) {
                        throw new UncheckedIOException(e);
                      }
                    });
    assertThat(run(feed, true, Map.of()))
        .contains("\"outcome\":\"failed\"", "is not as an executor wrote it");
    assertThat(feed.listing(""))
        .noneMatch(name -> name.startsWith("out/") || name.contains("/share"));
  }

  @Test
  void checkSaysWhatRunsWhere() {
    Feed feed = feed("a", STEPS + "  - sort: [id]\n  - derive: {a: 1}\nsinks: [{csv: out/a.csv}]");
    assertThat(feed.cli("check").exits(0).out())
        .contains(
            "executors run the source csv, map-headers; the driver runs sort, derive, the sink"
                + " csv");
    assertThat(feed("b", STEPS + "sinks: [{csv: out/a.csv}]").cli("check").exits(0).out())
        .contains("map-headers and, for a delivery of one input, the sink csv; the driver joins");
  }

  private Map<String, String> assertSame(String yaml, Consumer<Feed> inputs) throws IOException {
    List<Map<String, String>> results = new ArrayList<>();
    for (boolean withCluster : List.of(false, true)) {
      Feed feed = feed("feed" + results.size(), yaml);
      inputs.accept(feed);
      results.add(LargeFile.resultOf(feed, run(feed, withCluster, Map.of())));
      assertThat(feed.listing("")).noneMatch(name -> name.contains("scratch/"));
    }
    assertThat(results.get(1)).isEqualTo(results.get(0));
    return results.get(0);
  }

  private Feed feed(String name, String yaml) {
    Feed feed = new Feed(folder.resolve(name));
    feed.put("feed.yaml", yaml + "\nname: feed\n");
    return feed;
  }

  private String run(Feed feed, boolean withCluster, Map<String, String> environment)
      throws IOException {
    List<Result> results = new ArrayList<>();
    try (Engine engine = Product.engine().warnings(warnings::add).build();
        Engine worker = Product.engine().build()) {
      Cluster cluster =
          given -> {
            assignments.addAll(given);
            List<String> answers =
                given.stream().map(assignment -> twice(worker, assignment)).toList();
            afterwards.accept(feed.folder);
            return CompletableFuture.completedFuture(answers);
          };
      Loaded.Valid loaded =
          (Loaded.Valid)
              engine.load(
                  PipelineText.inFile(feed.pipelineFile()),
                  new Settings(environment, Map.of(), null));
      try (Run run =
          loaded
              .feed()
              .begin(
                  new RunOptions(
                      false, false, false, Optional.of(cluster).filter(any -> withCluster)),
                  results::add)) {
        run.deliverDue(new Cancellation());
      }
    }
    return results.get(0).toJson();
  }

  private static String twice(Engine worker, String assignment) {
    try {
      worker.work(assignment);
      return worker.work(assignment);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static byte[] gzip(String text) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(bytes)) {
      out.write(text.getBytes(UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }
}
