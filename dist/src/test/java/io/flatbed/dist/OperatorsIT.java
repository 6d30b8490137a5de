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
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class OperatorsIT extends FeedTest {
  private String init(String... samples) {
    List<String> arguments =
        new ArrayList<>(List.of("init", "--output", feed.pipelineFile().toString()));
    IntStream.range(0, samples.length)
        .forEach(
            index ->
                arguments.add(
                    feed.put("inbox/sales_" + index + ".csv", samples[index]).toString()));
    Product.run(Map.of(), arguments).exits(0);
    assertThat(feed.outcomes(0)).hasSameSizeAs(samples).containsOnly("loaded");
    return feed.text("feed.yaml");
  }

  @Test
  void initChoosesTypesThatLoseNothingAndFormatsThatTheDataProves() {
    String pipeline =
        init(
            "Post Code;Card;Shipped;Net;Units;Paid;It's #1: ${x}\n"
                + "01234;89440000000000000017;05/06/2021;1,5;1.000;Y;a\n"
                + "98765;1;25/06/2021;2;3;N;\n",
            "net;shipped;post_code\n3,25;01/01/2022;00007\n");
    assertThat(pipeline)
        .contains(
            "path: inbox/*.csv",
            "dates: day-first",
            "decimal: \",\"",
            "post_code: text # codes",
            "card: text",
            "shipped: date",
            "net: decimal(18,2)",
            "units: integer # in 1 of the samples",
            "paid: boolean");
    assertThat(feed.sql("select * from feed_rows"))
        .startsWith("01234,89440000000000000017,2021-06-05,1.50,1000,true,a");
    assertThat(feed.listing("inbox")).hasSize(2);
  }

  @Test
  void initGuessesNothingAndSuggestsRenames() {
    assertThat(
            init(
                "id,due,n,Latitude\n1,05/06/2021,\"1,234\",a\nTotal,,,\n",
                "id,due,n,Lat\n2,01/02/2021,5,b\nTotal,,,\n"))
        .contains(
            "due: text # dates, once formats.dates",
            "n: text # numbers, once formats.decimal",
            "# latitude: {type: text, aliases: [Lat]}",
            "totals: skip")
        .doesNotContain("formats:");
    assertThat(
            Product.run(
                    "init",
                    feed.folder.resolve("inbox/sales_0.csv").toString(),
                    "--output",
                    feed.pipelineFile().toString())
                .exits(2)
                .err())
        .contains("exists");
  }

  @Test
  void initSuggestsNoRenameBetweenCodesAndWords() {
    assertThat(init("id,zip\n1,01234\n", "id,note\n2,hi\n")).doesNotContain("aliases");
  }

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
