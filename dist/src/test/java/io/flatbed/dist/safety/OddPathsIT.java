package io.flatbed.dist.safety;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import io.flatbed.dist.support.FeedTest;
import io.flatbed.dist.support.Product;
import io.flatbed.testkit.Delivered;
import io.flatbed.testkit.Xlsx;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Names, links and endings that are not what most are. */
class OddPathsIT extends FeedTest {
  private static final String ARCHIVED =
      "files: {path: inbox/*, archive: done/, quarantine: bad/}\nsource: csv";

  @Test
  void aLongNameHoldsUpNobody() {
    feed.pipeline(
        ARCHIVED, "sinks: [{csv: {path: 'out/${file.stem}-ready.csv', overwrite: true}}]");
    for (int round = 0; round < 2; round++) {
      feed.put("inbox/" + "é".repeat(120) + ".csv", "a,b\n1\n");
      feed.put("inbox/" + "n".repeat(251) + ".csv", "a,b\n1,2\n");
      feed.put("inbox/ok.csv", "a,b\n1,2\n");

      assertThat(feed.run(1))
          .extracting(Delivered::problems)
          .containsExactly(List.of("2 too-few-fields"), List.of("long-name"), List.of());
    }
    assertThat(feed.listing("bad")).hasSize(4);
    assertThat(feed.listing("rejects")).hasSize(2);
  }

  @Test
  void aNameThatIsNotUtf8IsArchivedWithItsMarker() {
    feed.pipeline(
        "files: {path: inbox/*.csv, archive: done/, ready: '${file.stem}.ok', settle: 0s}\n"
            + "source: csv",
        "sinks: [{csv: out/a.csv}]");
    shell("name=$(printf 'caf\\351'); printf 'n\\n1\\n' > inbox/$name.csv; : > inbox/$name.ok");

    assertThat(feed.outcomes(0)).containsExactly("loaded");

    assertThat(feed.listing("inbox")).isEmpty();
    shell("test -s done/$(printf 'caf\\351').csv");
  }

  private void shell(String script) {
    Product.await(new ProcessBuilder("sh", "-c", script).directory(feed.folder.toFile())).exits(0);
  }

  @Test
  void aLinkIsArchivedAsWhatItHeld() throws IOException {
    feed.pipeline(ARCHIVED, TO_FILE);
    feed.put("latest", "n\n1\n");
    Files.createSymbolicLink(feed.folder.resolve("inbox/a.csv"), Path.of("../latest"));
    feed.run(0);
    feed.put("latest", "n\n2\n");

    assertThat(feed.text("done/a.csv")).isEqualTo("n\n1\n");
    assertThat(feed.listing("inbox")).isEmpty();
  }

  @Test
  void anOutputIsPackedAsItsNameSays() throws IOException {
    feed.pipeline(
        ARCHIVED, "sinks: [{csv: out/a.csv.gz}, {split: {path: 'out/${part}.csv.zip', rows: 5}}]");
    feed.loads("n\n1\n");

    assertThat(new GZIPInputStream(new ByteArrayInputStream(feed.bytes("out/a.csv.gz"))))
        .hasContent("n\n1\n");
    try (ZipFile zip = new ZipFile(feed.folder.resolve("out/0001.csv.zip").toFile())) {
      assertThat(zip.getInputStream(zip.getEntry("0001.csv"))).hasContent("n\n1\n");
    }
    assertThat(feed.loads("n\n1\n").outcome())
        .as("the same output is no clash")
        .isEqualTo("loaded");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "sinks: [{csv: out/a.xlsx}]",
        "sinks: [{csv: out/a.csv.PGP}]",
        "sinks: [{csv: 'sftp://127.0.0.1/a.csv'}]",
        "sinks: [{split: {path: 'out/${part}.7z', rows: 1}}]",
        "sinks: [{header-detail: {path: 'partner:/in/a.txt', detail: [x]}}]",
        TO_FILE + "\nrejects: {path: bad.xlsx}"
      })
  void aPathThatPromisesWhatNothingDoesIsAMistake(String rest) {
    feed.pipeline(INBOX, rest);

    assertThat(feed.cli("check").exits(2).err()).contains("feed.yaml:");
  }

  @ParameterizedTest
  @ValueSource(strings = {"path: 'sftp://127.0.0.1/*'", "path: inbox/*, archive: 's3://bucket/'"})
  void filesAreNotSoughtOrPutInAFolderNamedAfterAProtocol(String files) {
    assertThat(feed.mistakes("files: {" + files + "}\nsource: csv", TO_FILE))
        .contains("no connection of that name");
  }

  @Test
  void anEndingThatComesFromTheInputIsCheckedToo() {
    feed.pipeline(ARCHIVED, "sinks: [{csv: 'out/${file.name}'}]");
    feed.put("inbox/a.pgp", "n\n1\n");

    assertThat(feed.cli("run").exits(2).err()).contains(".pgp");
    assertThat(feed.listing("out")).isEmpty();
  }

  @Test
  void anArchiveWhoseNameIsNotUtf8IsRead() throws IOException {
    feed.pipeline(ARCHIVED, TO_FILE);
    feed.put("a.zip", Xlsx.zip(Map.of("a.csv", "n\n1\n")));
    shell("mv a.zip inbox/$(printf 'caf\\351').zip");

    assertThat(feed.outcomes(0)).containsExactly("loaded");
  }

  @Test
  void aTwinThatAnotherPipelineArchivesJustThenIsNotTakenForOurs() {
    feed.pipeline(ARCHIVED, "sinks: [{csv: 'out/${delivery}.csv'}]");
    Path ours = feed.put("inbox/a.csv", "n\n1\n");
    feed.runAndAt(
            "journalled the plan",
            () ->
                assertDoesNotThrow(
                    () ->
                        Files.setLastModifiedTime(
                            feed.put("done/a.csv", "n\n2\n"), Files.getLastModifiedTime(ours))))
        .exits(0);

    assertThat(feed.listing("done")).containsExactly("a.csv", "a_2.csv");
    assertThat(feed.outcomes(0)).isEmpty();
  }
}
