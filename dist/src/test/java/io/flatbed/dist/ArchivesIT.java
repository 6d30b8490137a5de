package io.flatbed.dist;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.flatbed.dist.support.FeedTest;
import io.flatbed.dist.support.Xlsx;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ArchivesIT extends FeedTest {
  private static final String ROWS =
      IntStream.range(0, 20_000).mapToObj(n -> n + "\n").collect(joining("", "n\n", ""));

  @BeforeEach
  void pipeline() {
    feed.pipeline(INBOX, TO_FILE, "rejects: {allow: all}");
  }

  private static byte[] packed(String name) throws IOException {
    if (name.endsWith(".zip")) {
      return Xlsx.zip(Map.of("in/a.csv", ROWS, "__MACOSX/in/._a.csv", "", "in/", ""));
    }
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(bytes)) {
      out.write(ROWS.getBytes(UTF_8));
    }
    return bytes.toByteArray();
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.csv.gz", "a.zip"})
  void anArchiveOpensByItselfUnlessItIsCutOrDamaged(String name) throws IOException {
    byte[] whole = packed(name);
    byte[] damaged = whole.clone();
    damaged[whole.length / 2] ^= 1;
    for (byte[] bad :
        List.of(
            Arrays.copyOf(whole, 5),
            Arrays.copyOf(whole, whole.length / 2),
            Arrays.copyOf(whole, whole.length - 3),
            damaged)) {
      feed.put("inbox/" + name, bad);
      assertThat(feed.outcomes(1)).containsExactly("rejected");
    }
    assertThat(feed.listing("out")).isEmpty();
    feed.put("inbox/" + name, whole);
    feed.run(0);
    assertThat(feed.text("out/a.csv")).isEqualTo(ROWS);
  }

  @Test
  void aZipOfSeveralFilesIsRefused() throws IOException {
    feed.put("inbox/a.zip", Xlsx.zip(Map.of("a.csv", ROWS, "b.csv", ROWS)));
    assertThat(feed.run(1).get(0).problems()).containsExactly("zip-entries");
  }
}
