package io.flatbed.dist.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.flatbed.dist.support.Feed;
import io.flatbed.dist.support.Ports;
import io.flatbed.dist.support.Product;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.function.Function;

/** A {@code flatbed serve} in a process of its own, and a program that calls it. */
final class Serving implements AutoCloseable {
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  final int port;
  final Process process;
  private final Feed feed;

  /** An answer. */
  record Answer(int status, String body, HttpHeaders headers) {
    Answer is(int expected) {
      assertThat(status).as(body).isEqualTo(expected);
      return this;
    }

    JsonNode json() {
      return assertDoesNotThrow(() -> new ObjectMapper().readTree(body));
    }

    String outcome() {
      return json().path("outcome").asText();
    }

    String header(String name) {
      return headers.firstValue(name).orElse("");
    }
  }

  Serving(Feed feed) throws IOException {
    this(feed, arguments -> Product.process(feed.folder, arguments));
  }

  Serving(Feed feed, Function<String[], ProcessBuilder> starter) throws IOException {
    this.feed = feed;
    port = Ports.free();
    process =
        starter
            .apply(new String[] {"serve", feed.folder.toString(), "--port", Integer.toString(port)})
            .redirectErrorStream(true)
            .redirectOutput(feed.folder.resolve("log").toFile())
            .start();
    Product.eventually("it listens", () -> Ports.answers(port) || !process.isAlive());
  }

  String url(String path) {
    return "http://127.0.0.1:" + port + path;
  }

  String said() {
    return feed.text("log");
  }

  /** The headers are names and values in turn. */
  Answer send(String method, String path, HttpRequest.BodyPublisher body, String... headers) {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(url(path))).method(method, body);
    try {
      HttpResponse<String> response =
          HTTP.send(
              (headers.length == 0 ? request : request.headers(headers)).build(),
              HttpResponse.BodyHandlers.ofString());
      return new Answer(response.statusCode(), response.body(), response.headers());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  Answer get(String path, String... headers) {
    return send("GET", path, HttpRequest.BodyPublishers.noBody(), headers);
  }

  Answer post(String path, String body, String... headers) {
    return send("POST", path, HttpRequest.BodyPublishers.ofString(body), headers);
  }

  /** A connection on which a request has been begun, with headers that no client would send. */
  Socket begin(String head) throws IOException {
    Socket socket = new Socket(InetAddress.getLoopbackAddress(), port);
    socket.getOutputStream().write(head.replace("\n", "\r\n").getBytes(UTF_8));
    return socket;
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
