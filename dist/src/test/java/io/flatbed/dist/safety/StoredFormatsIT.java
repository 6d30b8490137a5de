package io.flatbed.dist.safety;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.flatbed.dist.support.Feed;
import io.flatbed.dist.support.FeedTest;
import io.flatbed.dist.support.Product;
import io.flatbed.dist.support.TestDatabase;
import io.flatbed.testkit.Delivered;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Opens what a release stored. The fixtures in {@code src/test/stored} are never written anew: a
 * new format gets a new folder beside the old.
 *
 * <p>In each format, loaded.csv has loaded, rejected.csv was rejected, and the process was killed
 * just after it committed killed.csv.
 */
class StoredFormatsIT extends FeedTest {
  private static final Path STORED = Product.REPOSITORY.resolve("dist/src/test/stored");
  private static final Instant MODIFIED = Instant.parse("2024-01-31T17:00:00Z");

  private void restore(String fixture) throws IOException {
    for (String name : Feed.listing(STORED.resolve(fixture))) {
      String target = name.replaceFirst("^state/", ".flatbed/").replaceFirst("\\.gz$", "");
      try (InputStream in = Files.newInputStream(STORED.resolve(fixture).resolve(name))) {
        byte[] content =
            name.endsWith(".gz")
                ? new GZIPInputStream(in).readAllBytes()
                : new String(in.readAllBytes(), UTF_8)
                    .replace("@FOLDER@", feed.folder.toString())
                    .getBytes(UTF_8);
        Files.setLastModifiedTime(feed.put(target, content), FileTime.from(MODIFIED));
      }
    }
  }

  private void assertOpensWhole() throws IOException {
    assertThat(feed.outcomes(1))
        .as("the journal is finished, and the seen files are known")
        .containsExactly("loaded", "rejected");
    assertThat(feed.text("out/killed.csv")).isEqualTo("id,note\n3,c\n");
    assertThat(feed.listing("done")).containsExactly("killed.csv");
    assertThat(feed.listing("rejects")).as("no second reject file").isEmpty();
    assertThat(feed.litter()).isEmpty();
    assertThat(feed.sql("select * from notes order by id")).containsExactly("1,é", "3,c");

    List<Delivered> history = feed.cli("history", "--json").exits(0).deliveries();
    assertThat(history)
        .extracting(Delivered::outcome)
        .containsExactly("loaded", "rejected", "loaded", "rejected");
    assertThat(history.get(1).problems()).containsExactly("2 id not-a-number");
    assertThat(feed.cli("replay", history.get(0).id(), "--json").exits(0).deliveries())
        .extracting(Delivered::outcome)
        .containsExactly("duplicate");
    assertThat(
            feed.cli("replay", history.get(1).id(), "--json")
                .exits(1)
                .deliveries()
                .get(0)
                .problems())
        .containsExactly("2 id not-a-number");

    feed.delete("inbox/rejected.csv");
    feed.put("inbox/again.csv", "id,note\n1,é\n");
    assertThat(feed.outcomes(0)).containsExactly("duplicate");
  }

  @ParameterizedTest
  @ValueSource(strings = {"1", "2"})
  void eachFormatOpensOnTheEmbeddedDatabase(String format) throws IOException {
    restore(format);
    assertOpensWhole();
  }

  /**
   * The fixture has the ledger alone, as a second host would: 1.csv set the price 10, and 2.csv 20.
   */
  @Test
  void anUpsertOfFormat1DoesNotPutOldValuesBack() throws IOException {
    restore("1-upsert");
    feed.delete("inbox/2.csv");

    assertThat(feed.outcomes(0)).containsExactly("duplicate");
    assertThat(feed.sql("select price from prices")).containsExactly("20");
  }

  /** Format 1 knew bytes alone; format 2 has hashes of records, which must never change. */
  @Test
  void theRecordsOfFormat2AreKnownInAnotherForm() throws IOException {
    restore("2");
    feed.run(1);
    feed.delete("inbox/rejected.csv");
    feed.put("inbox/again.csv", "note;id\r\né;1\r\n");

    assertThat(feed.outcomes(0)).containsExactly("duplicate");
  }

  @Test
  void theLedgerAndStagingTableOfFormat1OpenOnPostgres() throws IOException {
    restore("1");
    TestDatabase.POSTGRESQL.tables(feed, "notes", "staged");
    feed.cli("sql", "--file", feed.folder.resolve("postgresql.sql")).exits(0);
    assertOpensWhole();
  }

  @Test
  void aLaterFormatIsRefusedRatherThanMisread() throws IOException {
    restore("1");
    String journal =
        feed.litter().stream().filter(name -> name.contains("journal/")).findFirst().orElseThrow();
    feed.put(journal, feed.text(journal).replace("\"version\":1", "\"version\":999"));
    assertThat(feed.cli("run").exits(3).err()).contains("a later release");
    assertThat(feed.listing("inbox")).hasSize(3);
  }
}
