package io.flatbed.dist.exports;

import static org.assertj.core.api.Assertions.assertThat;

import io.flatbed.dist.support.FeedTest;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;

class AppendIT extends FeedTest {
  private void appending(String path, String... more) {
    feed.pipeline(
        "files: {path: inbox/*, archive: old/, quarantine: old/}\nsource: csv",
        "sinks:\n  - csv: {path: " + path + ", append: true}",
        String.join("\n", more));
  }

  @Test
  void theSameContentIsNeverAddedTwiceEvenOnceTheFileIsTaken() {
    appending("all.csv");
    feed.loads("id,name\n1,a\n");
    feed.loads("id,name\n2,b\n");
    assertThat(feed.text("all.csv")).isEqualTo("id,name\n1,a\n2,b\n");
    feed.delete("all.csv");
    feed.put("inbox/b.csv", "name;id\r\na;1\r\n");
    assertThat(feed.outcomes(0)).containsExactly("duplicate");
    assertThat(feed.rejects("id,name\n2,b\n3,c\n").problems()).containsExactly("longer-copy");
    feed.loads("id,name\n3,c\n");
    assertThat(feed.text("all.csv")).isEqualTo("id,name\n3,c\n");
    assertThat(feed.litter()).isEmpty();
  }

  @Test
  void aDatabaseKeepsTheLedgerWhereThereIsOne() {
    appending("all.csv", "  - table: {name: t, create: true, mode: upsert, key: id}");
    feed.loads("id\n1\n");
    feed.put("inbox/b.csv", "id\n1\n");
    assertThat(feed.outcomes(0)).containsExactly("duplicate");
    assertThat(feed.text("all.csv")).isEqualTo("id\n1\n");
  }

  @Test
  void aFileThatIsThereKeepsItsLastLineAndItsPermissions() throws IOException {
    appending("all.csv");
    Path all =
        Files.setPosixFilePermissions(
            feed.put("all.csv", "id\n0"), PosixFilePermissions.fromString("rw-r-----"));
    feed.loads("id\n1\n");
    assertThat(all).hasContent("id\n0\n1\n");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(all)))
        .isEqualTo("rw-r-----");
  }

  @Test
  void otherColumnsAreNotAddedUnderItsHeader() {
    appending("all.csv");
    feed.loads("id,name\n1,a\n");
    assertThat(feed.rejects("name,id\nb,2\n").problems()).containsExactly("other-columns");
    assertThat(feed.text("all.csv")).isEqualTo("id,name\n1,a\n");
    assertThat(feed.litter()).isEmpty();
  }

  @Test
  void correctionsAreAddedAndTheWholeFileIsNot() {
    appending(
        "all.csv",
        "steps: [{map-headers: {columns: {id: integer}}}]",
        "rejects: {allow: 1, path: bad.csv}");
    feed.loads("id\n1\n2\nx\n");
    assertThat(feed.rejects("id\n1\n2\n3\n").problems()).containsExactly("loaded-in-part");
    feed.loads(feed.text("bad.csv").replace(",x,", ",3,"));
    assertThat(feed.text("all.csv")).isEqualTo("id\n1\n2\n3\n");
  }

  @Test
  void aGzipGetsOneHeaderToo() throws IOException {
    appending("all.csv.gz");
    feed.loads("id\n1\n");
    feed.loads("id\n2\n");
    assertThat(new GZIPInputStream(new ByteArrayInputStream(feed.bytes("all.csv.gz"))))
        .hasContent("id\n1\n2\n");
  }

  @Test
  void everyFileSinkCanQuoteAll() {
    feed.pipeline(
        INBOX,
        "sinks: [{csv: {path: a.txt, quote-all: true}}, {split: {path: 'p${part}.txt', rows: 9,"
            + " quote-all: true}}, {header-detail: {path: h.txt, detail: [D, '${row.b}'],"
            + " quote-all: true}}]");
    feed.loads("a,b\n,\"x\"\"\"\n");
    assertThat(Stream.of("a.txt", "p0001.txt").map(feed::text))
        .containsOnly("\"a\",\"b\"\n\"\",\"x\"\"\"\n");
    assertThat(feed.text("h.txt")).isEqualTo("\"D\",\"x\"\"\"\n");
  }

  @Test
  void aVariableInThePathMakesItAnotherFile() {
    appending("'${var:to}.csv'");
    for (String to : List.of("north", "south")) {
      feed.put("inbox/" + to, "id\n1\n");
      feed.run(0, "--var", "to=" + to);
    }

    assertThat(Stream.of("north.csv", "south.csv").map(feed::text)).containsOnly("id\n1\n");
  }

  @Test
  void whatWasAppendedIsKnownAfterTheFileIsSpeltAnewOrATableIsAdded() {
    appending("all.csv");
    feed.loads("id\n1\n");
    appending("./all.csv", "  - table: {name: t, create: true, mode: upsert, key: id}");
    feed.put("inbox/b.csv", "id\n1\n");

    assertThat(feed.outcomes(0)).containsExactly("duplicate");
  }

  @Test
  void whatWasAppendedIsKnownUnderAnotherName() {
    appending("all.csv", "name: first");
    feed.loads("id\n1\n");
    appending("all.csv", "name: second");

    assertThat(feed.rejects("id\n1\n").problems()).containsExactly("loaded-elsewhere");
  }

  @Test
  void nothingIsAddedToWhatOnlyHasTheNameOfAGzip() {
    appending("all.csv.gz, header: false");
    feed.put("all.csv.gz", "0\n");
    feed.rejects("id\n1\n");

    assertThat(feed.text("all.csv.gz")).isEqualTo("0\n");
  }

  @Test
  void theSameRowsOfAQueryAreAddedOnce() {
    for (int id : List.of(1, 1, 2)) {
      feed.pipeline(
          "source: {query: 'select " + id + " as \"id\"'}",
          "sinks: [{csv: {path: all.csv, append: true}}]");
      feed.run(0);
    }

    assertThat(feed.text("all.csv")).isEqualTo("id\n1\n2\n");
  }
}
