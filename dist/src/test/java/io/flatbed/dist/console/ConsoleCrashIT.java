package io.flatbed.dist.console;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.flatbed.dist.support.KilledAt;
import io.flatbed.dist.support.Product;
import java.io.IOException;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The process is killed during an upload, and at each step of a submitted file's commit. */
class ConsoleCrashIT extends ConsoleTest {
  private static final String UPLOAD = "/api/upload?feed=orders&name=a.csv";

  @Test
  void aFileThatWasCutOffOrStillArrivingNeverLoads() throws IOException {
    serve();
    String start =
        "POST "
            + UPLOAD
            + " HTTP/1.1\n"
            + "Host: localhost\n"
            + "Authorization: Bearer sender\n"
            + "Idempotency-Key: k\n"
            + "Content-Length: 99\n\n"
            + "id\n"
            + "1\n";
    try (Socket cut = console.begin(start)) {
      Product.eventually(
          "it arrives",
          () -> cut.isConnected() && !feed.listing(".flatbed/console/drafts").isEmpty());
    }
    Product.eventually("it is dropped", () -> feed.listing(".flatbed/console/drafts").isEmpty());
    try (Socket arriving = console.begin(start)) {
      Product.eventually(
          "it arrives",
          () -> arriving.isConnected() && !feed.listing(".flatbed/console/drafts").isEmpty());
      console.close();
    }
    serve();
    assertThat(feed.listing(".flatbed/console/drafts")).isEmpty();
    console.post(UPLOAD, "id\n1\n2\n", as("sender", "Idempotency-Key", "k")).is(200);
    assertThat(rows()).containsExactly("1,,", "2,,");
  }

  /** With {@code duplicates: load}, the ledger would let the same file in again. */
  @Test
  void aSubmittedFileLoadsOnceWhereverTheProcessDies() throws IOException {
    edit("feeds/orders.yaml", "settle: 0s", "settle: 0s, duplicates: load");
    edit("feeds/orders.yaml", "create: true}}", "create: true}}, {csv: '../out/${delivery}.csv'}");
    List<String> expected = new ArrayList<>();
    for (int step = 1; ; step++) {
      int at = step;
      try (Serving doomed = new Serving(feed, arguments -> KilledAt.process(at, arguments))) {
        expected.add(step + ",,");
        if (catchThrowable(() -> doomed.post(UPLOAD, "id\n" + at + "\n", as("sender")).is(200))
            == null) {
          break;
        }
        assertThat(doomed.process.onExit().join().exitValue()).isEqualTo(KilledAt.KILLED);
      }
      serve();
      Product.eventually(
          "it is taken up",
          () ->
              feed.listing(".flatbed/console/drafts").stream()
                  .allMatch(name -> name.endsWith("draft.json")));
      console.close();
    }
    assertThat(expected).hasSizeGreaterThan(9);
    assertThat(rows()).isEqualTo(expected);
    assertThat(feed.listing("out")).hasSameSizeAs(expected);
    assertThat(feed.listing("archive")).hasSameSizeAs(expected);
    assertThat(feed.litter()).isEmpty();
  }

  @Test
  void changesOutlastAKillAndAMendLoadsOnceThoughItsCommitIsCutShort() throws IOException {
    orders("rejects: {allow: all}");
    String page = delivered("a.csv", BAD_ORDERS);
    serve();
    Browser browser = logIn("mender", page);
    browser.press("Mend");
    browser.sees("3 records to mend");
    browser.mend("2", true);
    String draft = browser.address().replaceFirst(".*?(/draft[^&]*).*", "$1");
    console.close();

    // The dry run takes one step, and the fourth of the load is its commit.
    console = new Serving(feed, arguments -> KilledAt.process(5, arguments));
    logIn("mender", draft).sees("Line 3 and 1 more");
    browser.press("Check again");
    browser.sees("2 records can load now");
    browser.driver.executeScript("document.querySelector('.actions .primary').click()");
    assertThat(console.process.onExit().join().exitValue()).isEqualTo(KilledAt.KILLED);
    assertThat(console.said()).contains("committed");

    serve();
    logIn("mender", draft).sees("It loaded, but for its bad records", "Changed by mender");
    assertThat(rows()).containsExactly("1,pen,2", "2,ink,2", "3,pad,2");
    assertThat(cli("history", "--only", "orders", "--json").deliveries()).hasSize(2);
  }
}
