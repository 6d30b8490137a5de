package io.flatbed.dist.places;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import io.flatbed.dist.support.Product;
import io.flatbed.dist.support.Programs;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpRequest;
import java.util.Base64;
import java.util.List;

/** Azurite, with its blobs in memory and its telemetry off. */
final class Azurite extends ObjectServer {
  private static final byte[] KEY_BYTES = "a made-up key for the tests alone".getBytes(UTF_8);

  static final String KEY = Base64.getEncoder().encodeToString(KEY_BYTES);

  /** A signature that allows everything in the account. */
  static final String SAS =
      "sv=2021-08-06&ss=b&srt=sco&sp=rwdlac&se=2099-01-01&sig="
          + URLEncoder.encode(
              signature(
                  Hashing.hmacSha256(KEY_BYTES),
                  "flatbed\nrwdlac\nb\nsco\n\n2099-01-01\n\n\n2021-08-06\n\n"),
              UTF_8);

  private static Azurite running;

  private Azurite() throws IOException {
    ProcessBuilder server =
        new ProcessBuilder(
            Programs.onPath("azurite-blob", "run npm install --global azurite"),
            "--blobHost",
            "127.0.0.1",
            "--blobPort",
            Integer.toString(port),
            "--inMemoryPersistence",
            "--disableTelemetry",
            "--skipApiVersionCheck",
            "--silent");
    server.environment().put("AZURITE_ACCOUNTS", "flatbed:" + KEY);
    Programs.serve(server.directory(Product.HOME.getParent().toFile()), port);
  }

  static synchronized Azurite running() throws IOException {
    running = running != null ? running : new Azurite();
    return running;
  }

  @Override
  HttpRequest.Builder request(String method, String path, String query) {
    return HttpRequest.newBuilder(
            URI.create("http://127.0.0.1:" + port + "/flatbed" + path + "?" + query + SAS))
        .header("x-ms-blob-type", "BlockBlob");
  }

  @Override
  void makeBucket(String bucket) throws IOException {
    send("PUT", "/" + bucket, "restype=container&");
  }

  @Override
  List<String> keys(String bucket) throws IOException {
    return elements("Name", send("GET", "/" + bucket, "restype=container&comp=list&"));
  }

  @Override
  String connection(String bucket, int atPort) {
    return "{url: \"azure://flatbed/%s\", endpoint: \"http://127.0.0.1:%d/flatbed\", account-key: \"%s\"}"
        .formatted(bucket, atPort, KEY);
  }
}
