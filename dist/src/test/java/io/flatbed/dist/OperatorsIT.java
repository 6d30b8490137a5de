package io.flatbed.dist;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.flatbed.dist.support.FeedTest;
import io.flatbed.dist.support.Mailbox;
import io.flatbed.dist.support.Ports;
import io.flatbed.dist.support.Product;
import io.flatbed.dist.support.TestDatabase;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class OperatorsIT extends FeedTest {

  @Test
  void previewShowsMatchesRowsAndProblemsAndChangesNothing() {
    feed.pipeline(
        INBOX,
        "steps: [{map-headers: {ignore: [shoe], columns: {id: {type: integer, aliases: [No]}, due:"
            + " date, note: text}}}]",
        TO_FILE);
    feed.put("inbox/a.csv", "No.,Shoe,Due\n007,44,5 Mar 2024\nx,1,\n");
    assertThat(feed.cli("preview").exits(1).out())
        .contains(
            "No.        ->  id",
            "Shoe       ->  (ignored)",
            "(missing)  ->  note",
            "7        2024-03-05",
            "a.csv:3: id:");
    assertThat(feed.listing(".")).containsExactly("feed.yaml", "inbox/a.csv");
  }

  @Test
  void checkLooksAtEveryConnectionAndPrintsALedgerThatWorks() {
    TestDatabase.POSTGRESQL.tables(feed, "stock (sku text)", "nowhere");
    feed.pipeline(
        INBOX,
        "sinks: [{table: nowhere}, {table: {name: stock, key: [skew]}}]",
        Mailbox.notifier(Ports.free(), "security: none"));
    assertThat(feed.cli("check").exits(3).err())
        .contains("nowhere does not exist", "has no column skew", "cannot mail");
    feed.pipeline(INBOX, "sinks: [{table: stock}]");
    String said = feed.cli("check").exits(0).out();
    feed.sql(said.substring(said.indexOf("CREATE TABLE")));
    assertThat(feed.cli("check").exits(0).out()).doesNotContain("CREATE TABLE");
    assertThat(feed.loads("sku\nA\n").outcome()).isEqualTo("loaded");
  }

  @Test
  void historySaysWhenTheColumnsChanged() {
    feed.pipeline(INBOX, TO_FILE);
    feed.loads("a,b,c\n1,2,3\n");
    feed.loads("A,b,c\n4,5,6\n");
    feed.rejects("b,a,d\n1\n");
    assertThat(feed.cli("history").exits(0).out())
        .containsOnlyOnce("columns changed")
        .contains("added d; removed c; reordered", "a.csv:2: has 1 of 3 fields");
    assertThat(feed.cli("history", "--json", "--last", "1").deliveries())
        .singleElement()
        .satisfies(last -> assertThat(last.texts("/changed/added")).containsExactly("d"));
  }

  @Test
  void theSchemaAndTheCompletionCoverWhatPluginsOffer() throws IOException {
    JsonNode schema = new ObjectMapper().readTree(Product.run("schema").exits(0).out());
    assertThat(schema.findValues("keep-together")).isNotEmpty();
    assertThat(schema.findValuesAsText("$ref"))
        .isNotEmpty()
        .allMatch(reference -> schema.at(reference.substring(1)).isObject());
    Path script = feed.put("completion.sh", Product.run("completion").exits(0).out());
    assertThat(feed.text("completion.sh")).contains("--dry-run", "_picocli_flatbed_init");
    Product.await(new ProcessBuilder("bash", "-n", script.toString())).exits(0);
  }
}
