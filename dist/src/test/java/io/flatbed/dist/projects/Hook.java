package io.flatbed.dist.projects;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpServer;
import io.flatbed.testkit.Delivered;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** A web server on loopback that keeps what is posted to it. */
final class Hook implements AutoCloseable {
  record Post(String body, String signature) {
    JsonNode json() {
      return Delivered.parse(body).json();
    }
  }

  final List<Post> posts = new CopyOnWriteArrayList<>();
  volatile int status = 204;
  private final HttpServer server =
      HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);

  Hook() throws IOException {
    server.createContext(
        "/",
        exchange -> {
          try (exchange) {
            posts.add(
                new Post(
                    new String(exchange.getRequestBody().readAllBytes(), UTF_8),
                    exchange.getRequestHeaders().getFirst("X-Flatbed-Signature")));
            exchange.getResponseHeaders().add("Location", url() + "-elsewhere");
            exchange.sendResponseHeaders(status, -1);
          }
        });
    server.start();
  }

  String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort() + "/t0ken";
  }

  List<String> events() {
    return posts.stream().map(post -> post.json().get("event").asText()).toList();
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
