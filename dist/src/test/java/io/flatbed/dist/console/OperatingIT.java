package io.flatbed.dist.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.flatbed.dist.support.Product;
import java.io.IOException;
import java.net.Socket;
import org.junit.jupiter.api.Test;

/** An operator's morning, in a browser. */
class OperatingIT extends ConsoleTest {

  @Test
  void theBoardPutsTroubleFirstAndKeepsUpByItself() throws IOException {
    loading("customers");
    loading("invoices", "needs: orders");
    loading("stock", "due: 0 7 * * *");
    loading("prices");
    edit("feeds/prices.yaml", "settle: 0s", "settle: 0s, ready: '${file.stem}.ok'");
    feed.put("inbox/prices/p.csv", "id\n1\n");
    named(
        "report",
        "schedule: 0 6 * * *\n"
            + "run: [{command: [sh, -c, 'while [ ! -e ../go ]; do sleep 0.1; done']}]");
    delivered("monday.csv", "id,item,qty\n7,pen,1\n");
    delivered("tuesday.csv", BAD_ORDERS);
    feed.put("inbox/invoices/i.csv", "id\n1\n");
    serve();

    Browser browser = logIn("operator", "/");
    browser.sees(
        "3 of 6 feeds need someone",
        "tuesday.csv:3: qty:",
        "i.csv waits since the feed is held: orders was rejected",
        "p.csv waits for its ready marker");
    assertThat(browser.texts("tbody th"))
        .containsExactly("orders", "stock", "invoices", "customers", "prices", "report");
    assertThat(
            (String)
                browser.driver.executeScript("return document.querySelector('.chart').textContent"))
        .contains("From 1 to 4 records");

    feed.put("inbox/customers/c.csv", "id\n1\n2\n3\n");
    browser.sees("3 loaded");
    try (Socket running =
        console.begin(
            "POST /api/run?feed=report HTTP/1.1\n"
                + "Host: localhost\n"
                + "Authorization: Bearer operator\n"
                + "Content-Length: 0\n\n")) {
      browser.sees("Running");
      browser.look("board");
      feed.put("go", "");
      assertThat(new String(running.getInputStream().readNBytes(12), UTF_8))
          .isEqualTo("HTTP/1.1 200");
    }
    browser.press("late 1");
    assertThat(browser.texts("tbody th")).containsExactly("stock");

    console.close();
    browser.sees("does not answer");
  }

  @Test
  void aFeedIsPausedCheckedRunAndRead() throws IOException {
    orders(
        "schedule: 0 6 1 1 *",
        "# the old password: hunter22",
        "connections:",
        "  unused: {url: 'jdbc:postgresql://db/x', password: swordfish}");
    edit(
        "feeds/orders.yaml",
        "create: true}}]",
        "create: true}}, {csv: {path: '../out/${file.name}', when: qty > 1, steps: [{sort:"
            + " id}]}}]");
    feed.put("inbox/orders/a.csv", "id,item,qty\n1,pen,2\n");
    loading("later");
    feed.put(".flatbed/pipelines/later/history.jsonl", "{\"version\":99}\n");
    serve();

    Browser browser = logIn("operator", "/feed?feed=orders");
    browser.press("Pause");
    assertThat(browser.texts("h1")).containsExactly("orders paused");
    assertThat(cli("status", "--json").out()).contains("paused");
    browser.press("Resume");
    browser.press("Check");
    browser.sees("The YAML has no mistakes");
    browser.press("Run now");
    browser.sees("Run now by operator", "1 loaded", "a.csv");
    browser.find("#yaml summary").click();
    assertThat(browser.sees("aliases: [Antall]")).doesNotContain("hunter22", "swordfish");
    assertThat(browser.texts(".node"))
        .map(node -> node.lines().findFirst().orElseThrow())
        .containsExactly("csv", "map-headers", "table", "when", "sort", "csv");
    browser.look("feed");
    assertThat(rows()).containsExactly("1,pen,2");

    browser.press("Audit log");
    assertThat(browser.texts("tbody td:nth-child(3)"))
        .containsExactly("ran", "checked", "resumed", "paused", "logged in");
    browser.look("audit");
    browser.press("Feeds");
    browser.sees("orders", "written by a later release");
  }

  @Test
  void deliveriesAreSearchedAndOneIsRetried() throws IOException {
    delivered("good.csv", "id,item,qty,extra\n9,pen,1,x\n");
    delivered("bad.csv", BAD_ORDERS);
    edit("feeds/orders.yaml", "type: integer, aliases", "type: integer, invalid: empty, aliases");
    serve();

    Browser browser = logIn("operator", "/deliveries");
    browser.look("deliveries");
    browser.find("[name=text]").sendKeys("QTY: is");
    browser.press("Search");
    assertThat(browser.address()).contains("text=QTY");
    assertThat(browser.texts("tbody bdi")).containsExactly("bad.csv");
    browser.open(console.url("/deliveries?outcome=loaded&feed=orders&from=2020-01-01"));
    browser.leave(() -> browser.find("tbody a").click());
    browser.sees("It loaded in full", "Drift", "extra", "Tables");
    browser.open(console.url("/deliveries?to=2020-01-01"));
    browser.sees("No delivery matches");

    browser.open(console.url("/deliveries?outcome=rejected"));
    browser.leave(() -> browser.find("tbody a").click());
    assertThat(browser.texts("section").get(0))
        .contains("nothing of it loaded", "Line 3", "\"two\"");
    browser.look("delivery");
    browser.press("Retry");
    browser.sees("Retry by operator", "4 loaded");
    assertThat(feed.listing("quarantine")).isEmpty();
    assertThat(feed.listing("archive")).containsExactly("bad.csv", "good.csv");
  }

  @Test
  void aStagedDeliveryIsReplayedAndWhatIsPendingIsShown() throws IOException {
    edit("feeds/orders.yaml", "source: csv", "source: raw-staging");
    String page = delivered("bad.csv", BAD_ORDERS);
    edit("feeds/orders.yaml", "type: integer, aliases", "type: integer, invalid: empty, aliases");
    edit(
        "feeds/orders.yaml",
        "source:",
        "notify: [{command: {run: ['false'], when: loaded}}]\nsource:");
    serve();

    Browser browser = logIn("operator", page);
    browser.press("Replay");
    browser.sees("Replay by operator", "4 loaded");
    browser.press("4 loaded");
    browser.sees("Pending", "notify by command");
    assertThat(rows()).hasSize(4);
  }

  @Test
  void withNoUsersALinkLogsInOnce() throws IOException {
    feed.put("flatbed.yaml", "pipelines: feeds/*.yaml");
    serve();
    Product.eventually("the link", () -> console.said().contains("token="));
    String link = console.said().replaceFirst("(?s).*(http\\S+token=\\w+).*", "$1");

    Browser browser = new Browser();
    browser.open(link);
    browser.sees("No feed needs anyone", "orders");
    browser.press("Log out");
    browser.open(link);
    browser.sees("has been used");
    browser.look("login-by-link");
    browser.press("Print a new link");
    browser.open(console.said().replaceFirst("(?s).*(http\\S+token=\\w+).*", "$1"));
    browser.sees("No feed needs anyone");
  }
}
