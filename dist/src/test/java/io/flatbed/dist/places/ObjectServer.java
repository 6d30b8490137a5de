package io.flatbed.dist.places;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.hash.HashFunction;
import io.flatbed.dist.support.Ports;
import io.flatbed.testkit.TestStore;
import java.io.IOException;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;

/** A server of objects, which the tests reach by plain HTTP. Each empty store is a new bucket. */
abstract class ObjectServer implements Server {
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  final int port = Ports.free();
  private final AtomicInteger buckets = new AtomicInteger();

  /** A signed request. */
  abstract HttpRequest.Builder request(String method, String path, String query);

  abstract void makeBucket(String bucket) throws IOException;

  abstract List<String> keys(String bucket) throws IOException;

  abstract String connection(String bucket, int atPort);

  @Override
  public int port() {
    return port;
  }

  @Override
  public TestStore emptyStore(Path local, int atPort) throws IOException {
    String bucket = "bucket-" + buckets.incrementAndGet();
    makeBucket(bucket);
    return new TestStore() {
      @Override
      public String connections() {
        return "connections: {far: " + connection(bucket, atPort) + "}\n";
      }

      @Override
      public String root() {
        return "far:";
      }

      @Override
      public void put(String name, byte[] content) throws IOException {
        send("PUT", pathOf(name), "", content);
      }

      @Override
      public void delete(String name) throws IOException {
        send("DELETE", pathOf(name), "");
      }

      @Override
      public SortedMap<String, String> files() throws IOException {
        SortedMap<String, String> files = new TreeMap<>();
        for (String key : keys(bucket)) {
          files.put(key, send("GET", pathOf(key), ""));
        }
        return files;
      }

      private String pathOf(String name) {
        return "/"
            + bucket
            + "/"
            + URLEncoder.encode(name, UTF_8).replace("+", "%20").replace("%2F", "/");
      }
    };
  }

  String send(String method, String path, String query) throws IOException {
    return send(method, path, query, new byte[0]);
  }

  private String send(String method, String path, String query, byte[] content) throws IOException {
    try {
      HttpResponse<String> answer =
          HTTP.send(
              request(method, path, query)
                  .method(method, HttpRequest.BodyPublishers.ofByteArray(content))
                  .build(),
              HttpResponse.BodyHandlers.ofString(UTF_8));
      assertThat(answer.statusCode())
          .as("%s %s: %s", method, path, answer.body())
          .isBetween(200, 299);
      return answer.body();
    } catch (InterruptedException e) {
      throw new IOException(e);
    }
  }

  static List<String> elements(String name, String xml) {
    return Pattern.compile("<" + name + ">(.*?)</" + name + ">")
        .matcher(xml)
        .results()
        .map(found -> found.group(1).replace("&amp;", "&"))
        .toList();
  }

  static String signature(HashFunction hmac, String text) {
    return Base64.getEncoder().encodeToString(hmac.hashString(text, UTF_8).asBytes());
  }
}
