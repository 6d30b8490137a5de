package io.flatbed.dist.console;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.flatbed.dist.support.Product;
import java.io.IOException;
import java.net.http.HttpRequest;
import java.util.List;
import org.junit.jupiter.api.Test;

class ApiIT extends ConsoleTest {
  private static final String UPLOAD = "/api/upload?feed=orders&name=a.csv";

  @Test
  void aTokenShowsOnlyItsOwnFeedsAndNoValues() throws IOException {
    named("se\"cret", "run: {sql: select 1}");
    delivered("one.csv", "id\n1\n");
    delivered("two.csv", BAD_ORDERS);
    List<String> made = Product.run("token").exits(0).out().lines().toList();
    edit("flatbed.yaml", "users:\n", "users:\n    made: {" + made.get(1) + ", viewer: '*'}\n");
    serve();

    assertThat(console.get("/health").is(200).body()).isEqualTo("{\"status\":\"up\"}");
    for (String path : List.of("/metrics", "/api/status", "/api/deliveries")) {
      console.get(path).is(401);
      console.get(path, as("wrong")).is(401);
      assertThat(console.get(path, as("viewer")).is(200).body())
          .contains("orders", "rejected")
          .doesNotContain("cret", "many");
    }
    assertThat(console.get("/metrics", made.get(0).split(": ", 2)).is(200).body().lines())
        .contains(
            "flatbed_feed_needs_someone{feed=\"orders\"} 1",
            "flatbed_feed_state{feed=\"se\\\"cret\",state=\"never\"} 1",
            "flatbed_deliveries{feed=\"orders\",outcome=\"loaded\"} 1");

    JsonNode first = console.get("/api/deliveries?limit=1", as("analyst")).json();
    assertThat(first.toString()).contains("two.csv", "many");
    JsonNode second =
        console
            .get("/api/deliveries?limit=1&before=" + first.get("before").asText(), as("analyst"))
            .json();
    assertThat(second.at("/deliveries/0/file").asText()).endsWith("one.csv");
    assertThat(second.get("before").isNull()).isTrue();
    console.get("/api/deliveries?from=monday", as("viewer")).is(400);
    console.get("/api/deliveries?outcome=bogus", as("viewer")).is(400);
    console.get("/api/deliveries?feed=nope", as("viewer")).is(404);
    console.post("/api/run?feed=orders", "", as("sender")).is(403);
    console.post(UPLOAD, "id\n2\n", as("viewer")).is(403);
  }

  @Test
  void anUploadEndsAsAFileInTheInboxWould() throws IOException {
    serve();
    assertThat(console.post(UPLOAD + "&dry-run=true", "id\n1\n", as("sender")).is(200).outcome())
        .isEqualTo("loaded");
    console.post(UPLOAD + "&dryrun=true", "id\n1\n", as("sender")).is(400);
    assertThat(
            console
                .post(
                    UPLOAD,
                    "id\n1\n",
                    as("sender", "Content-Type", "application/x-www-form-urlencoded"))
                .is(200)
                .outcome())
        .isEqualTo("loaded");
    assertThat(console.post(UPLOAD, "id\r\n1\r\n", as("sender")).is(200).outcome())
        .isEqualTo("duplicate");
    assertThat(console.post(UPLOAD, BAD_ORDERS, as("sender")).is(422).body())
        .contains("many")
        .doesNotContain(feed.folder.toString());
    console.post(UPLOAD, "", as("sender")).is(422);
    assertThat(rows()).containsExactly("1,,");
    assertThat(feed.listing("archive")).containsExactly("a.csv", "a_2.csv");
    assertThat(feed.listing("quarantine")).hasSize(2);
  }

  @Test
  void aKeyMakesARepeatHarmlessEvenWithNoLedger() throws IOException {
    edit(
        "feeds/orders.yaml",
        "{table: {name: orders, create: true}}",
        "{csv: '../out/${delivery}.csv'}");
    serve();
    String[] keyed = as("sender", "Idempotency-Key", "monday");
    String first = console.post(UPLOAD, "id\n1\n", keyed).is(200).body();
    assertThat(console.post(UPLOAD, "id\n1\n", keyed).is(200).body()).isEqualTo(first);
    assertThat(console.post(UPLOAD, "id\n2\n", keyed).is(409).body()).contains("another file");
    assertThat(feed.listing("out")).hasSize(1);
  }

  @Test
  void anUploadIsHeldByItsNeedsAndThenLoadsInTurn() throws IOException {
    loading("people", "schedule: 0 6 1 1 *");
    orders("needs: people");
    edit("feeds/orders.yaml", "create: true", "create: true, mode: upsert, key: id");
    feed.put("inbox/people/p.csv", "id\n1\n");
    serve();
    Serving.Answer held = console.post(UPLOAD, "id,qty\n1,1\n", as("sender")).is(202);
    assertThat(held.body()).contains("waits for another feed").doesNotContain("people");
    assertThat(console.get("/api/status", as("viewer")).body())
        .contains("held")
        .doesNotContain("people");
    assertThat(console.get("/api/status", as("operator")).body())
        .contains("people has yet to load p.csv");
    Serving.Answer behind = console.post(UPLOAD, "id,qty\n1,2\n", as("sender")).is(202);
    assertThat(behind.body()).contains("behind");
    console.get(held.header("Location"), as("mender")).is(404);
    String mistaken =
        console.post(UPLOAD, "id,qty\n1,3\n", as("sender")).is(202).header("Location");
    console.send("DELETE", mistaken, HttpRequest.BodyPublishers.noBody(), as("sender")).is(200);
    console.post(UPLOAD.replace("a.csv", "unwanted.csv"), "id,qty\n1,4\n", as("sender")).is(202);
    Browser browser = logIn("blind", "/");
    browser.sees("3 uploads wait");
    browser.press("orders");
    assertThat(browser.sees("unwanted.csv", "by sender")).doesNotContain("people");
    browser.leave(
        () ->
            browser.driver.executeScript(
                "[...document.querySelectorAll('#drafts button')].pop().click()"));

    assertThat(
            console
                .post("/api/run?feed=people", "", as("operator"))
                .is(200)
                .json()
                .at("/deliveries/0/outcome")
                .asText())
        .isEqualTo("loaded");
    Product.eventually(
        "both load", () -> console.get(behind.header("Location"), as("sender")).status() == 200);
    assertThat(rows()).containsExactly("1,,2");
  }
}
