package io.flatbed.console;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import io.flatbed.console.access.Credentials;
import io.flatbed.engine.Cancellation;
import io.flatbed.engine.Engine;
import io.flatbed.engine.Settings;
import java.net.CookieManager;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import no.nav.security.mock.oauth2.MockOAuth2Server;
import no.nav.security.mock.oauth2.token.DefaultOAuth2TokenCallback;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Logging in through an independent OpenID Connect server. */
class OpenIdTest {
  private final MockOAuth2Server provider = new MockOAuth2Server();
  private final Engine engine = Engine.builder().build();
  private final Cancellation stop = new Cancellation();
  private Thread console;
  private String address;
  private HttpClient browser;

  @BeforeEach
  void serve(@TempDir Path folder) throws Exception {
    provider.start(InetAddress.getLoopbackAddress(), 0);
    int port;
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    address = "http://127.0.0.1:" + port;
    Files.createDirectory(folder.resolve("feeds"));
    Files.writeString(
        folder.resolve("flatbed.yaml"),
        """
        pipelines: feeds/*.yaml
        console:
          url: %s
          oidc: {issuer: '%s', client-id: flatbed, client-secret: a-secret}
          groups: {etl: {operator: '*'}}
          users:
            One@example.com: {viewer: '*'}
            robot@example.com: {token: '%s', operator: '*'}
        """
            .formatted(address, provider.issuerUrl("default"), Credentials.hashOfToken("t")));
    CountDownLatch serving = new CountDownLatch(1);
    Console served =
        new Console(
            engine,
            engine.project(folder, Settings.NONE),
            result -> {},
            line -> serving.countDown(),
            warning -> {});
    console = new Thread(() -> assertDoesNotThrow(() -> served.serve("127.0.0.1", port, stop)));
    console.start();
    assertThat(serving.await(2, TimeUnit.MINUTES)).isTrue();
    browser = browser(HttpClient.Redirect.NORMAL);
  }

  @AfterEach
  void stop() throws InterruptedException {
    stop.cancel();
    console.join();
    engine.close();
    provider.shutdown();
  }

  @Test
  void aUserOrAGroupGivesRights() throws Exception {
    assertThat(logIn(Map.of("email", "one@example.com")).body())
        .contains("One@example.com", "Deliveries");
    assertThat(get(browser, address + "/audit").statusCode()).isEqualTo(403);
    assertThat(
            logIn(Map.of("email", "two@example.com", "groups", List.of("other", "etl")))
                .uri()
                .getPath())
        .isEqualTo("/deliveries");
    assertThat(get(browser, address + "/audit").body()).contains("two@example.com", "logged in");
  }

  @Test
  void nobodyElseGetsIn() throws Exception {
    assertThat(logIn(Map.of("email", "stranger@example.com")).body()).contains("has no rights");
    assertThat(logIn(Map.of("email", "robot@example.com", "groups", "etl")).body())
        .contains("has no rights");
    assertThat(logIn(Map.of("email", "one@example.com", "email_verified", false)).body())
        .contains("not verified");
    assertThat(logIn(Map.of("name", "one@example.com")).body()).contains("no claim email");
    for (Map.Entry<String, Object> wrong :
        Map.<String, Object>of("nonce", "other", "aud", "other", "iss", "http://localhost/other")
            .entrySet()) {
      assertThat(logIn(Map.of("email", "one@example.com", wrong.getKey(), wrong.getValue())).body())
          .as(wrong.getKey())
          .contains("not valid here");
    }
    assertThat(get(browser, address + "/").uri().getPath()).isEqualTo("/login");
  }

  @Test
  void aLoginEndsOnlyInTheBrowserThatBeganIt() throws Exception {
    answerWith(Map.of("email", "one@example.com"));
    HttpClient other = browser(HttpClient.Redirect.NEVER);
    String atProvider =
        get(other, address + "/login/provider").headers().firstValue("Location").orElseThrow();
    assertThat(atProvider).contains("code_challenge_method=S256");
    String back = get(other, atProvider).headers().firstValue("Location").orElseThrow();
    assertThat(get(browser, back).statusCode()).isEqualTo(401);
    assertThat(get(other, back).statusCode()).isEqualTo(303);
    assertThat(get(other, back).statusCode()).isEqualTo(401);
  }

  private HttpResponse<String> logIn(Map<String, Object> claims) throws Exception {
    answerWith(claims);
    return get(browser, address + "/login/provider?next=/deliveries");
  }

  private void answerWith(Map<String, Object> claims) {
    provider.enqueueCallback(
        new DefaultOAuth2TokenCallback("default", "subject", "JWT", null, claims, 3600));
  }

  private static HttpClient browser(HttpClient.Redirect redirects) {
    return HttpClient.newBuilder()
        .version(HttpClient.Version.HTTP_1_1)
        .cookieHandler(new CookieManager())
        .followRedirects(redirects)
        .build();
  }

  private static HttpResponse<String> get(HttpClient client, String url) throws Exception {
    return client.send(
        HttpRequest.newBuilder(URI.create(url)).build(), HttpResponse.BodyHandlers.ofString());
  }
}
