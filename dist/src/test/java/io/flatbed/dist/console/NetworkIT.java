package io.flatbed.dist.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.flatbed.dist.support.Ports;
import io.flatbed.dist.support.Product;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.List;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.junit.jupiter.api.Test;

/** Where the console may listen, and how it is reached there. */
class NetworkIT extends ConsoleTest {

  @Test
  void itDoesNotStartWhereOthersCouldGetInOrListen() {
    assertThat(cli("serve", "--host", "0.0.0.0").exits(2).err())
        .contains("unencrypted", "console.tls");
    feed.put(
        "flatbed.yaml",
        "pipelines: feeds/*.yaml\nconsole: {url: 'https://feeds.example.com', proxy: 10.0.0.5}");
    assertThat(cli("serve", "--host", "0.0.0.0").exits(2).err()).contains("there are no users");
  }

  @Test
  void mistakesAreAtTheirLinesAndShowNoPassword() {
    feed.put(
        "flatbed.yaml",
        "pipelines: feeds/*.yaml\n"
            + "console:\n"
            + "  users:\n"
            + "    a: {password: swordfish, viewer: '*'}\n"
            + "    b: {veiwer: '*'}");
    for (String command : List.of("serve", "check")) {
      assertThat(cli(command).exits(2).err())
          .contains("flatbed.yaml:4", "flatbed password", "flatbed.yaml:5", "viewer")
          .doesNotContain("swordfish");
    }
    cli("run").exits(0);
  }

  @Test
  void aTakenPortOrASecondConsoleIsSaid() throws IOException {
    try (ServerSocket taken = Ports.listen()) {
      assertThat(cli("serve", "--port", Integer.toString(taken.getLocalPort())).exits(3).err())
          .contains("cannot listen", "--port");
    }
    serve();
    assertThat(cli("serve", "--port", "0").exits(3).err()).contains("another flatbed serve");
    console.process.destroy();
    assertThat(console.process.onExit().join().exitValue()).isZero();
  }

  @Test
  void itSpeaksTlsWithAPasswordThatItHashed() throws Exception {
    Path store = feed.folder.resolve("tls.p12");
    Product.await(
            new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString(),
                "-genkeypair",
                "-keyalg",
                "EC",
                "-dname",
                "CN=localhost",
                "-ext",
                "san=dns:localhost",
                "-keystore",
                store.toString(),
                "-storepass",
                "changeit"))
        .exits(0);
    String hash =
        Product.await(
                Product.process(feed.folder, "password")
                    .redirectInput(feed.put("typed", "blåbær og fløte\n").toFile()))
            .exits(0)
            .out()
            .strip();
    feed.put(
        "flatbed.yaml",
        "pipelines: feeds/*.yaml\n"
            + "console: {tls: {keystore: tls.p12, password: changeit}, users: {a: {"
            + hash
            + "}}}");
    serve();

    TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
    trust.init(KeyStore.getInstance(store.toFile(), "changeit".toCharArray()));
    SSLContext tls = SSLContext.getInstance("TLS");
    tls.init(null, trust.getTrustManagers(), null);
    HttpResponse<String> answer =
        HttpClient.newBuilder()
            .sslContext(tls)
            .build()
            .send(
                HttpRequest.newBuilder(URI.create("https://localhost:" + console.port + "/login"))
                    .header("Content-Type", "application/x-www-form-urlencoded")
                    .POST(
                        HttpRequest.BodyPublishers.ofString(
                            "name=a&password=" + URLEncoder.encode("blåbær og fløte", UTF_8)))
                    .build(),
                HttpResponse.BodyHandlers.ofString());
    assertThat(answer.statusCode()).isEqualTo(303);
    assertThat(answer.headers().firstValue("Set-Cookie").orElseThrow())
        .contains("__Host-", "Secure", "HttpOnly", "SameSite=Lax");
    assertThatThrownBy(() -> console.get("/health").is(200))
        .isInstanceOfAny(UncheckedIOException.class, AssertionError.class);
  }

  @Test
  void onlyTheDeclaredProxyIsHeardAndBelieved() throws IOException {
    project("url: https://feeds.example.com", "proxy: 127.0.0.2");
    serve();
    console.get("/api/status", as("operator")).is(403);
    console.get("/health").is(200);
    try (Socket proxy =
        new Socket(
            InetAddress.getLoopbackAddress(),
            console.port,
            InetAddress.getByName("127.0.0.2"),
            0)) {
      proxy
          .getOutputStream()
          .write(
              "POST /api/run?feed=orders HTTP/1.0\r\nHost: feeds.example.com\r\nOrigin: https://feeds.example.com\r\nAuthorization: Bearer operator\r\nX-Forwarded-For: 192.0.2.1, 192.0.2.7\r\n\r\n"
                  .getBytes(UTF_8));
      assertThat(new String(proxy.getInputStream().readAllBytes(), UTF_8))
          .contains(" 200 ", "Strict-Transport-Security");
    }
    assertThat(feed.text(".flatbed/console/audit.jsonl"))
        .contains("192.0.2.7")
        .doesNotContain("192.0.2.1");
  }

  @Test
  void otherCommandsLoadNoneOfIt() {
    ProcessBuilder run = Product.process(feed.folder, "run", ".");
    run.environment().put("FLATBED_OPTS", "-Xlog:class+load:file=classes");
    Product.await(run).exits(0);
    assertThat(feed.text("classes"))
        .contains("io.flatbed.core")
        .doesNotContain("io.flatbed.console", "javalin", "jetty", "kotlin");
    assertThat(Product.await(Product.process(feed.folder, "--help")).exits(0).out())
        .contains("serve", "password");
  }
}
