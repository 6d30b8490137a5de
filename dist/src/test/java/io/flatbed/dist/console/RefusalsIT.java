package io.flatbed.dist.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import com.sun.net.httpserver.HttpServer;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URLEncoder;
import java.net.http.HttpRequest;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Cookie;

/** What each role may not do, and what nobody may. */
class RefusalsIT extends ConsoleTest {

  /** Posts from the page as its own forms do, and gives the status. */
  private static long post(Browser browser, String path) {
    return (Long)
        browser.driver.executeAsyncScript(
            "fetch(arguments[0], {method: 'POST', body: 'id', headers: {'X-Proof':"
                + " document.querySelector('[name=proof]').value}}).then(answer =>"
                + " arguments[1](answer.status))",
            path);
  }

  @Test
  void eachRoleIsRefusedWhatIsNotItsOwn() throws IOException {
    loading("secret");
    String page = delivered("a.csv", BAD_ORDERS);
    String query = page.substring(page.indexOf('?'));
    serve();
    String draft = "/draft?id=";

    for (String user : List.of("sender", "viewer", "analyst", "blind")) {
      Browser browser = logIn(user, "/");
      assertThat(browser.texts("tbody th")).containsExactly("orders");
      browser.open(console.url("/feed?feed=secret"));
      browser.sees("There is no such feed");
      browser.open(console.url("/feed?feed=orders"));
      if (!user.equals("blind")) {
        assertThat(browser.texts("button, summary"))
            .doesNotContain("Run now", "Pause", "Check", "YAML");
        for (String action :
            List.of(
                "feed/run",
                "feed/check",
                "feed/pause",
                "feed/resume",
                "delivery/retry",
                "delivery/replay")) {
          assertThat(post(browser, "/" + action + query)).as("%s %s", user, action).isEqualTo(403);
        }
      }
      assertThat(post(browser, "/delivery/mend" + query)).isEqualTo(403);
      assertThat(post(browser, "/delivery/upload" + query)).isEqualTo(403);
      assertThat(post(browser, "/feed/upload?feed=secret&name=a.csv")).isEqualTo(404);
      if (user.equals("sender")) {
        browser.upload(feed.put("desk/own.csv", BAD_ORDERS));
        browser.sees("\"many\"");
        draft = browser.address();
      } else {
        assertThat(post(browser, "/feed/upload?feed=orders&name=a.csv"))
            .isEqualTo(user.equals("blind") ? 200 : 403);
        browser.open(draft);
        browser.sees("There is no such file");
      }
      browser.open(console.url("/audit"));
      browser.sees(user.equals("blind") ? "refused" : "is for operators");
      assertThat(browser.text()).doesNotContain("logged in");

      browser.open(console.url(page));
      assertThat(browser.sees("Line 5", "qty").contains("many"))
          .as("%s sees values", user)
          .isEqualTo(user.equals("analyst"));
      for (String data :
          user.equals("analyst") ? List.<String>of() : List.of("records", "download")) {
        browser.open(console.url("/delivery/" + data + query));
        browser.sees("takes the right data");
      }
      browser.open(console.url("/deliveries?text=many"));
      browser.sees("No delivery matches");
    }
    assertThat(audited()).contains("viewer refused");
  }

  @Test
  void toRetryAnothersFileIsNotToSeeIt() throws IOException {
    String page = delivered("a.csv", BAD_ORDERS);
    serve();
    Browser browser = logIn("blind", page);
    browser.press("Retry");
    browser.sees("Retry by blind", "3 bad");
    browser.press("0 loaded, 3 bad");
    assertThat(browser.sees("by blind", "Values are not shown")).doesNotContain("many");
    assertThat(feed.listing("quarantine")).containsExactly("a.csv");
  }

  @Test
  void guessingIsSlowedAndAChangedPasswordLogsOut() throws IOException {
    serve();
    Browser browser = logIn("nobody", "/");
    browser.sees("The name or the password is wrong");
    browser.look("login");
    List<Integer> statuses =
        IntStream.range(0, 9)
            .parallel()
            .mapToObj(
                guess ->
                    console
                        .post(
                            "/login",
                            "name=Viewer&password=" + guess,
                            "Content-Type",
                            "application/x-www-form-urlencoded")
                        .status())
            .toList();
    assertThat(statuses).containsOnly(401, 429);
    assertThat(audited())
        .contains("viewer failed to log in")
        .noneMatch(line -> line.contains("nobody"));

    logIn("sender", "/login?next=//elsewhere.example.com").sees("orders");
    edit("flatbed.yaml", "sender: {password: '$2a$10", "sender: {password: '$2a$11");
    browser.sees("Log in");
  }

  @Test
  void forgedRequestsAndForeignHostsAreRefused() throws IOException {
    serve();
    Browser browser = logIn("operator", "/feed?feed=orders");
    String proof = browser.find("[name=proof]").getDomProperty("value");
    Cookie session = Iterables.getOnlyElement(browser.driver.manage().getCookies());
    assertThat(session.isHttpOnly()).isTrue();
    String cookie = session.getName() + "=" + session.getValue();

    // Another port of the same host is another origin, to which the browser still sends the cookie.
    HttpServer other =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    other.createContext(
        "/",
        exchange -> {
          exchange.getResponseHeaders().add("Content-Type", "text/html");
          exchange.sendResponseHeaders(200, 0);
          exchange
              .getResponseBody()
              .write(
                  "<form method=post action='%s'><input name=proof value=%s><button>Win</button></form>"
                      .formatted(console.url("/feed/pause?feed=orders"), proof)
                      .getBytes(UTF_8));
          exchange.close();
        });
    other.start();
    try {
      browser.open("http://127.0.0.1:" + other.getAddress().getPort());
      browser.press("Win");
      browser.sees("did not come from a current page");
      browser.look("refused");
    } finally {
      other.stop(0);
    }
    console.post("/feed/pause?feed=orders", "", "Cookie", cookie).is(403);
    console.post("/feed/pause?feed=orders", "", "X-Proof", proof).is(401);
    console.get("/feed/pause?feed=orders&proof=" + proof, "Cookie", cookie).is(404);
    console.post("/api/run?feed=orders", "", "Cookie", cookie, "X-Proof", proof).is(401);
    console.post("/login", "", "Origin", "http://elsewhere.example.com").is(403);
    assertThat(cli("status", "--json").out()).doesNotContain("paused");

    for (String path : List.of("/", "/health", "/login")) {
      try (Socket rebound =
          console.begin(
              "GET "
                  + path
                  + " HTTP/1.1\nHost: elsewhere.example.com\nCookie: "
                  + cookie
                  + "\nConnection: close\n\n")) {
        assertThat(new String(rebound.getInputStream().readAllBytes(), UTF_8))
            .startsWith("HTTP/1.1 421")
            .doesNotContain("orders", proof);
      }
    }
    assertThat(console.get("/login").header("Content-Security-Policy"))
        .contains("default-src 'none'", "frame-ancestors 'none'")
        .doesNotContain("unsafe");
    console.post("/logout", "", "Cookie", cookie, "X-Proof", proof).is(303);
    assertThat(console.get("/", "Cookie", cookie).is(303).header("Location")).isEqualTo("/login");
  }

  @Test
  void anUploadIsLimitedAndReachesNothingButItsFeed() throws IOException {
    project("upload-limit: 1KB");
    serve();
    Browser browser = logIn("sender", "/feed?feed=orders");
    browser.upload(feed.put("desk/large.csv", "id\n" + "1\n".repeat(600)));
    browser.sees("larger than 1000 bytes");
    browser.open(console.url("/feed?feed=orders"));
    browser.upload(feed.put("desk/notes.txt", "id\n1\n"));
    browser.sees("takes files named like *.csv");

    byte[] large = feed.bytes("desk/large.csv");
    console
        .send(
            "PUT",
            "/api/upload?feed=orders&name=a.csv",
            HttpRequest.BodyPublishers.ofByteArray(large),
            as("sender"))
        .is(413);
    console
        .send(
            "PUT",
            "/api/upload?feed=orders&name=a.csv",
            HttpRequest.BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(large)),
            as("sender"))
        .is(413);
    for (String name :
        List.of(
            "",
            "../a.csv",
            "/tmp/a.csv",
            "..\\a.csv",
            ".a.csv",
            "a\n.csv",
            "a\0.csv",
            "con.csv",
            "orders.yaml",
            "a".repeat(300) + ".csv")) {
      console
          .post(
              "/api/upload?feed=orders&name=" + URLEncoder.encode(name, UTF_8),
              "id\n1\n",
              as("sender"))
          .is(400);
    }
    console
        .post(
            "/api/upload?feed=orders&name=a.csv",
            "--x",
            as("sender", "Content-Type", "multipart/form-data; boundary=x"))
        .is(415);
    assertThat(feed.listing(".flatbed/console/drafts")).isEmpty();
  }
}
