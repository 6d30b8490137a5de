package io.flatbed.dist.places;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import io.flatbed.dist.support.Product;
import io.flatbed.dist.support.Programs;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;

/** S3Proxy, which the build has fetched, with its objects in memory. */
final class S3Proxy extends ObjectServer {
  static final String KEY = "MADEUPACCESSKEY";
  static final String SECRET = "made-up-secret-key";

  private static S3Proxy running;

  private S3Proxy() throws IOException {
    Path jar = Product.HOME.resolveSibling("s3proxy.jar");
    Path settings =
        Files.writeString(
            jar.resolveSibling("s3proxy.properties"),
            """
            s3proxy.endpoint=http://127.0.0.1:%d
            s3proxy.authorization=aws-v2-or-v4
            s3proxy.identity=%s
            s3proxy.credential=%s
            jclouds.provider=transient
            jclouds.identity=unused
            jclouds.credential=unused
            """
                .formatted(port, KEY, SECRET));
    Programs.serve(
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:+UseSerialGC",
            "-XX:TieredStopAtLevel=1",
            "-jar",
            jar.toString(),
            "--properties",
            settings.toString()),
        port);
  }

  static synchronized S3Proxy running() throws IOException {
    running = running != null ? running : new S3Proxy();
    return running;
  }

  @Override
  HttpRequest.Builder request(String method, String path, String query) {
    String date =
        DateTimeFormatter.ofPattern("EEE, dd MMM yyyy HH:mm:ss 'GMT'", Locale.ROOT)
            .format(OffsetDateTime.now(ZoneOffset.UTC));
    String signed = method + "\n\n\n\nx-amz-date:" + date + "\n" + path + query;
    return HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path + query))
        .header("x-amz-date", date)
        .header(
            "Authorization",
            "AWS " + KEY + ":" + signature(Hashing.hmacSha1(SECRET.getBytes(UTF_8)), signed));
  }

  @Override
  void makeBucket(String bucket) throws IOException {
    send("PUT", "/" + bucket, "");
  }

  /** The proxy shows its folders as objects. */
  @Override
  List<String> keys(String bucket) throws IOException {
    return elements("Key", send("GET", "/" + bucket, "")).stream()
        .filter(key -> !key.endsWith("/"))
        .toList();
  }

  @Override
  String connection(String bucket, int atPort) {
    return "{url: \"s3://%s\", endpoint: \"http://127.0.0.1:%d\", access-key: %s, secret-key: %s}"
        .formatted(bucket, atPort, KEY, SECRET);
  }
}
