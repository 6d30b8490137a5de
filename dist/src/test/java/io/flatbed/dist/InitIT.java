package io.flatbed.dist;

import static org.assertj.core.api.Assertions.assertThat;

import io.flatbed.dist.support.FeedTest;
import io.flatbed.dist.support.Product;
import io.flatbed.testkit.Xlsx;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class InitIT extends FeedTest {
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
  void initDraftsAPipelineForAWorkbook() throws IOException {
    Xlsx book = new Xlsx();
    book.sheet(
        "S",
        book.text("zip") + book.text("day") + book.text("n"),
        book.number("123", "00000") + book.number("45322", "yyyy-mm-dd") + book.number("5", "0"),
        book.text("Total") + "<c/>" + book.number("5", "0"));
    Path sample = feed.put("inbox/a.xlsx", book.bytes());

    Product.run("init", sample.toString(), "--output", feed.pipelineFile().toString()).exits(0);

    assertThat(feed.text("feed.yaml")).contains("excel:", "totals: skip", "day: date", "zip: text");
    assertThat(feed.run(0).get(0).counts()).containsExactly(1, 1, 0, 0);
  }

  @Test
  void initSaysWhatKeepsAColumnFromBeingNumbers() {
    Path sample =
        feed.put("inbox/a.csv", "part,length,mass\n,mm,kg\nA,10,1.5\nB,NULL,2.5\nC,30,3.5\n");

    assertThat(Product.run("init", sample.toString()).exits(0).out())
        .contains(
            "length: text # numbers but for NULL", "mass: decimal(18,1)", "# label-rows: skip");
  }
}
