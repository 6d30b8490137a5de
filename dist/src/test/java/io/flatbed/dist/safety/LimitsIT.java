package io.flatbed.dist.safety;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.flatbed.dist.support.FeedTest;
import io.flatbed.dist.support.Product;
import io.flatbed.dist.support.Said;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Input past a limit is refused within a heap far smaller than the input. */
class LimitsIT extends FeedTest {
  private Said inSmallHeap() {
    return inHeapOf("96m");
  }

  private Said inHeapOf(String size) {
    ProcessBuilder run = Product.process(feed.folder, "run", "feed.yaml");
    run.environment().put("FLATBED_OPTS", "-Xmx" + size);
    return Product.await(run);
  }

  private void packed(String start, String repeated, int times) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(bytes)) {
      out.write(start.getBytes(UTF_8));
      byte[] piece = repeated.repeat(1000).getBytes(UTF_8);
      for (int written = 0; written < times; written += 1000) {
        out.write(piece);
      }
    }
    feed.put("inbox/a.csv.gz", bytes.toByteArray());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ''       | xxxx | 40000000 | limits.record-size
          a,b\\n1, | xxxx | 40000000 | limits.record-size
          a,b\\n1  | ,,,, | 40000000 | limits.columns
          ''       | c,   | 500000   | limits.columns
          """)
  void anEndlessRecordOrHeaderIsRefused(String start, String repeated, int times, String limit)
      throws IOException {
    feed.pipeline(INBOX, TO_FILE);
    packed(start.replace("\\n", "\n"), repeated, times);
    assertThat(inSmallHeap().exits(1).out()).contains(limit);
  }

  @Test
  void anArchiveThatUnpacksTooFarIsRefused() throws IOException {
    feed.pipeline(INBOX, TO_FILE, "limits: {unzipped-size: 1MiB}");
    packed("n\n", "1\n", 20_000_000);
    assertThat(inSmallHeap().exits(1).out()).contains("limits.unzipped-size");
  }

  @Test
  void quotesThatNeverSettleAreRefusedRatherThanReadAgainAndAgain() throws IOException {
    feed.pipeline(INBOX, TO_FILE, "rejects: {allow: all}");
    packed("a,b\n", "a\",\"b\n", 1_000_000);
    assertThat(inSmallHeap().exits(1).out()).contains("[broken-quote]");
  }

  @Test
  void aLookupKeepsNoMoreInMemoryThanTheHeapHasRoomFor() {
    String value = "v".repeat(200);
    feed.put(
        "codes.csv",
        IntStream.range(0, 300_000)
            .mapToObj(code -> code + "," + value + "\n")
            .collect(joining("", "code,v\n", "")));
    feed.pipeline(
        INBOX, "steps: [{lookup: {file: codes.csv, match: {code: n}, take: {v: v}}}]", TO_FILE);
    feed.put("inbox/a.csv", "n\n279999\n");

    inHeapOf("64m").exits(0);

    assertThat(feed.text("out/a.csv")).isEqualTo("n,v\n279999," + value + "\n");
  }

  @Test
  void aLimitCanBeRaised() {
    feed.pipeline(INBOX, TO_FILE, "limits: {record-size: 6MiB, columns: 30000}");
    String header =
        IntStream.range(0, 25_000).mapToObj(column -> "c" + column).collect(joining(",", "", "\n"));
    assertThat(feed.loads(header + "x".repeat(5 << 20) + ",".repeat(24_999) + "\n").counts())
        .containsExactly(1, 1, 0, 0);
  }

  @Test
  void yamlThatIsHugeDeepOrExplosiveIsRefused() {
    assertThat(feed.mistakes("# " + "x".repeat(4 << 20))).contains("flatbed.yaml.bytes");
    assertThat(feed.mistakes("a: " + "[".repeat(100_000))).contains("flatbed.yaml.depth");
    feed.pipeline(
        "a0: &a0 [x]",
        IntStream.range(1, 30)
            .mapToObj(n -> "a%d: &a%d [%s]".formatted(n, n, ("*a" + (n - 1) + ",").repeat(9) + "x"))
            .collect(joining("\n")));
    assertThat(inSmallHeap().exits(2).err()).contains("aliases");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "steps: [{check: {n: {pattern: '((a{1000}){1000}){1000}'}}}]\nfiles: inbox/*",
        "steps: [{filter: 'MATCHES(n, \"(?:(?:[a)]{999}){999}b){999,}\")'}]\nfiles: inbox/*",
        "files: {path: inbox/*, match: '((a{1000}){1000}){1000}'}"
      })
  void aPatternThatMultipliesOutIsRefused(String part) {
    feed.pipeline(part, "source: csv", TO_FILE);
    feed.put("inbox/a.csv", "n\n1\n");

    assertThat(inSmallHeap().exits(2).err()).contains("repeats", "100000");
  }

  @Test
  void anExpressionMayBeDeepUpToItsLimit() {
    feed.pipeline(INBOX, "steps: [{derive: {m: 'NUMBER(n)" + "+1".repeat(998) + "'}}]", TO_FILE);
    feed.loads("n\n1\n");

    assertThat(feed.text("out/a.csv")).isEqualTo("n,m\n1,999\n");
    assertThat(
            feed.mistakes(INBOX, "steps: [{derive: {m: '1" + "+1".repeat(4_000) + "'}}]", TO_FILE))
        .contains("1000 levels");
  }

  @Test
  void aSplitByManyValuesNeedsFewFileHandles() {
    feed.pipeline(INBOX, "sinks: [{split: {path: 'out/${row.k}.csv'}}]");
    feed.put(
        "inbox/a.csv",
        IntStream.range(0, 6_000).mapToObj(n -> n % 2_000 + "\n").collect(joining("", "k\n", "")));
    Product.await(
            new ProcessBuilder(
                    "sh",
                    "-c",
                    "ulimit -n 200; exec \"$0\" run feed.yaml",
                    Product.HOME.resolve("bin/flatbed").toString())
                .directory(feed.folder.toFile()))
        .exits(0);
    assertThat(feed.listing("out")).hasSize(2_000);
    assertThat(feed.text("out/1999.csv")).isEqualTo("k\n1999\n1999\n1999\n");
  }
}
