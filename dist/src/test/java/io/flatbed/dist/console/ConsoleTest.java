package io.flatbed.dist.console;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import at.favre.lib.crypto.bcrypt.BCrypt;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.ObjectArrays;
import io.flatbed.console.access.Credentials;
import io.flatbed.dist.support.FeedTest;
import io.flatbed.dist.support.Product;
import io.flatbed.dist.support.Said;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.openqa.selenium.Keys;

/** A project with a feed of orders, and a user for each role, whose token is their name. */
abstract class ConsoleTest extends FeedTest {
  static final String PASSWORD = "a long test password";
  static final String BAD_ORDERS = "id,item,qty\n1,pen,2\n2,ink,two\n3,pad,two\n4,clip,many\n";

  private static final String HASH = BCrypt.withDefaults().hashToString(10, PASSWORD.toCharArray());

  Serving console;

  @BeforeEach
  final void makeProject() {
    project();
    orders();
  }

  @AfterEach
  final void stop() {
    if (console != null) {
      console.close();
      assertThat(console.said()).doesNotContain("Exception", "\tat ");
    }
  }

  /** The further lines stand under {@code console}. */
  void project(String... lines) {
    feed.put(
        "flatbed.yaml",
        "pipelines: feeds/*.yaml\nconsole:\n  users:\n"
            + user("operator", "operator: '*', data: '*'")
            + user("blind", "operator: 'ord*'")
            + user("sender", "sender: orders")
            + user("mender", "sender: orders, data: orders")
            + user("viewer", "viewer: orders")
            + user("analyst", "viewer: orders, data: '*'")
            + Stream.of(lines).map(line -> "  " + line + "\n").collect(joining()));
  }

  void orders(String... keys) {
    loading("orders", keys);
  }

  void loading(String name, String... keys) {
    feed.put("inbox/" + name + "/.keep", "");
    named(
        name,
        """
        files: {path: ../inbox/NAME/*.csv, archive: ../archive/, quarantine: ../quarantine/, settle: 0s, poll: 50ms}
        source: csv
        steps:
          - map-headers: {columns: {id: integer, item: text(20), qty: {type: integer, aliases: [Antall]}}}
        sinks: [{table: {name: NAME, create: true}}]
        """
                .replace("NAME", name)
            + String.join("\n", keys));
  }

  void named(String name, String yaml) {
    feed.put("feeds/" + name + ".yaml", "name: " + name + "\n" + yaml);
  }

  void edit(String file, String before, String after) {
    assertThat(feed.text(file)).contains(before);
    feed.put(file, feed.text(file).replace(before, after));
  }

  /**
   * Delivers one file before the console starts, and gives the address of its page. In this
   * process, another test's clock may have pushed ids into the future.
   */
  String delivered(String name, String content) {
    feed.put("inbox/orders/" + name, content);
    return "/delivery?feed=orders&id="
        + Iterables.getLast(
                Product.await(
                        Product.process(feed.folder, "run", ".", "--json", "--only", "orders"))
                    .deliveries())
            .json()
            .get("delivery")
            .asText();
  }

  Said cli(String command, String... arguments) {
    return Product.run(feed.environment, Lists.asList(command, feed.folder.toString(), arguments));
  }

  void serve() throws IOException {
    console = new Serving(feed);
    assertThat(console.process.isAlive()).as(console.said()).isTrue();
  }

  Browser logIn(String user, String path) {
    Browser browser = new Browser();
    browser.open(console.url("/health"));
    browser.driver.manage().deleteAllCookies();
    browser.open(console.url(path));
    browser.find("[name=name]").sendKeys(user);
    browser.leave(() -> browser.find("[name=password]").sendKeys(PASSWORD, Keys.ENTER));
    return browser;
  }

  static String[] as(String user, String... headers) {
    return ObjectArrays.concat(
        new String[] {"Authorization", "Bearer " + user}, headers, String.class);
  }

  /** The console lets go of the embedded database between deliveries, and is waited for. */
  List<String> rows() {
    return cli("sql", "select id, item, qty from orders order by id")
        .exits(0)
        .out()
        .lines()
        .skip(1)
        .toList();
  }

  List<String> audited() {
    return feed.text(".flatbed/console/audit.jsonl")
        .lines()
        .map(line -> line.replaceAll(".*\"user\":\"(.*?)\".*\"action\":\"(.*?)\".*", "$1 $2"))
        .toList();
  }

  private static String user(String name, String rights) {
    return "    %s: {password: '%s', token: '%s', %s}\n"
        .formatted(name, HASH, Credentials.hashOfToken(name), rights);
  }
}
