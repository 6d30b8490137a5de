package io.flatbed.dist;

import static org.assertj.core.api.Assertions.assertThat;

import io.flatbed.dist.support.FeedTest;
import io.flatbed.dist.support.Product;
import io.flatbed.dist.support.Said;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class CommandLineIT extends FeedTest {
  @Test
  void helpAndVersionIncludeWhatPluginsOffer() {
    assertThat(Product.run("--help").exits(0).out()).contains("run", "sql", "plugins");
    assertThat(Product.run("sql", "--help").exits(0).out()).contains("PIPELINE", "--connection");
    assertThat(Product.run("--version").exits(0).out()).matches("Flatbed \\d+\\.\\d+\\.\\d+\\R");
  }

  @Test
  void aWrongCommandLineExitsWithTwo() {
    assertThat(Product.run().exits(2).err()).contains("Usage");
    assertThat(Product.run("rnu", "x.yaml").exits(2).err()).contains("rnu");
    assertThat(Product.run("run", "nowhere.yaml").exits(2).err())
        .contains("nowhere.yaml: no such file");
  }

  @Test
  void pluginsShowsStepsAndTheirOptions() {
    assertThat(Product.run("plugins").exits(0).out())
        .contains("header-mapping", "map-headers", "h2");
    assertThat(Product.run("plugins", "map-headers").exits(0).out())
        .contains("columns.NAME.aliases", "trim: true or false (default true)");
  }

  @Test
  void theSummaryGivesPlaceFactAndRemedy() {
    feed.pipeline(INBOX, "sinks: [{table: orders}]");
    feed.sql("create table orders (amount decimal(8,2))");
    feed.put("inbox/orders.csv", "amount\n12.345\n");
    assertThat(feed.cli("run").exits(1).out())
        .contains(
            "orders.csv: rejected, nothing was loaded; 1 of 1 record bad",
            "orders.csv:2: amount: \"12.345\" has 3 decimals, but orders.amount holds 2;",
            "[too-precise]");
  }

  @Test
  void dataCannotGiveOrdersToATerminal() {
    feed.pipeline(INBOX, "steps: [{map-headers: {columns: {n: integer}}}]", TO_FILE);
    feed.put("inbox/a.csv", "n\n\u001b[2J\n");
    assertThat(feed.cli("run").exits(1).all()).contains("\\u001b[2J").doesNotContain("\u001b");
  }

  @Test
  void sqlRunsAScriptAndPrintsEachResultAsCsv() {
    feed.pipeline(INBOX, TO_FILE);
    Path script =
        feed.put(
            "script.sql",
            "\uFEFFcreate table t (Note varchar); -- it's; a comment\n"
                + "insert into T values ('a;b, ${c}');\n"
                + "select * from t; select 1.50 as n");
    assertThat(feed.cli("sql", "--file", script).exits(0).out())
        .isEqualTo(String.join("\n", "Note", "\"a;b, ${c}\"", "n", "1.50", ""));
  }

  @Test
  void aStackTraceIsShownOnlyWhenAskedFor() {
    feed.pipeline(INBOX, TO_FILE);
    assertThat(feed.cli("sql", "select * from nowhere").exits(3).err()).contains("nowhere");
    assertThat(feed.cli("sql", "select * from nowhere", "--debug").err())
        .contains("\tat io.flatbed");
  }

  @Test
  void theStartScriptReadsAnyFileNameInTheCLocale() {
    feed.pipeline(INBOX, TO_FILE);
    ProcessBuilder shell =
        new ProcessBuilder(
            "sh",
            "-c",
            "f=$(printf 'Zo\\303\\253.csv'); echo a > \"$f\"; exec \"$0\" run feed.yaml \"$f\"",
            Product.HOME.resolve("bin/flatbed").toString());
    shell.directory(feed.folder.toFile()).environment().put("LC_ALL", "C");
    Said said = Product.await(shell).exits(0);
    assertThat(said.out()).startsWith("Zoë.csv: loaded");
    assertThat(said.err()).isEmpty();
  }
}
