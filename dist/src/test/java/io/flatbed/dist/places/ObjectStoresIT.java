package io.flatbed.dist.places;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Iterables;
import io.flatbed.dist.support.FeedTest;
import io.flatbed.dist.support.Watching;
import io.flatbed.testkit.TestStore;
import java.io.IOException;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What is particular to S3 and Azure. */
class ObjectStoresIT extends FeedTest {
  private static final String FROM_FAR =
      "files: {path: far:/in/*.csv, archive: archive/, settle: 0s}\nsource: csv";
  private static final String TO_FAR = "sinks: [{csv: \"far:/out/${file.name}\"}]";

  @Test
  void aListingIsReadToItsLastPage() throws IOException {
    TestStore far = S3Proxy.running().emptyStore(feed.folder);
    for (int file = 0; file < 1001; file++) {
      far.put("in/" + file + ".csv", new byte[1]);
    }
    feed.pipeline(far.connections(), FROM_FAR, TO_FILE);
    assertThat(feed.cli("check").exits(0).all()).contains("matches 1001 file");
  }

  @Test
  void aWrongKeyOrBucketIsSaidAndNoKeyIsShown() throws IOException {
    String s3 = S3Proxy.running().emptyStore(feed.folder).connections();
    String azure = Azurite.running().emptyStore(feed.folder).connections();
    String otherKey = Base64.getEncoder().encodeToString("another made-up key".getBytes(UTF_8));
    Map.of(
            s3.replace(S3Proxy.SECRET, "another-secret"), "permission denied",
            s3.replace("//bucket-", "//other-"), "no such bucket",
            azure.replace(Azurite.KEY, otherKey), "permission denied",
            azure.replace(Azurite.KEY, "my_password"), "is not a key",
            azure.replace("/bucket-", "/other-"), "no such container")
        .forEach(
            (connection, cause) -> {
              feed.pipeline(connection, FROM_FAR, TO_FAR);
              for (String command : List.of("check", "run")) {
                assertThat(feed.cli(command).exits(3).all())
                    .contains(cause)
                    .doesNotContain(
                        S3Proxy.KEY, S3Proxy.SECRET, "another-secret", Azurite.KEY, otherKey);
              }
            });
  }

  @Test
  void surroundingCredentialsMustBeAskedFor() {
    assertThat(
            feed.mistakes(
                "connections: {far: {url: \"s3://bucket\", endpoint: \"http://127.0.0.1:1\"}}",
                INBOX,
                TO_FAR))
        .contains("credentials: default");
    assertThat(
            feed.mistakes(
                "connections: {far: {url: \"azure://account/box\", endpoint:"
                    + " \"http://127.0.0.1:1\"}}",
                INBOX,
                TO_FAR))
        .contains("credentials: default");
  }

  @Test
  void aSignatureServesInPlaceOfAKey() throws IOException {
    TestStore far = Azurite.running().emptyStore(feed.folder);
    feed.pipeline(
        far.connections().replace("account-key", "sas").replace(Azurite.KEY, "?" + Azurite.SAS),
        INBOX,
        TO_FAR);
    assertThat(feed.cli("check").exits(0).all()).contains("far:/out can be written");
    feed.loads("n\n1\n");
    assertThat(far.files()).containsExactly(Map.entry("out/a.csv", "n\n1\n"));
  }

  @Test
  void anUploadThatTheStoreHasDroppedIsSentAgain() throws IOException {
    S3Proxy server = S3Proxy.running();
    TestStore far = server.emptyStore(feed.folder);
    String bucket = far.connections().replaceFirst("(?s).*s3:/(/[\\w-]+).*", "$1");
    feed.pipeline(far.connections(), INBOX, TO_FAR);
    feed.cli("check").exits(0);
    feed.put("inbox/a.csv", "n\n1\n");
    feed.runAndAt(
            "journalled the plan",
            () ->
                assertDoesNotThrow(
                    () ->
                        server.send(
                            "DELETE",
                            bucket + "/out/a.csv",
                            "?uploadId="
                                + Iterables.getOnlyElement(
                                    ObjectServer.elements(
                                        "UploadId", server.send("GET", bucket, "?uploads"))))))
        .exits(0);
    assertThat(far.files()).containsExactly(Map.entry("out/a.csv", "n\n1\n"));
    assertThat(server.send("GET", bucket, "?uploads")).doesNotContain("<UploadId>");
  }

  @Test
  void azureWorksOnWhileTheProcessIsAskedToEnd() throws IOException {
    TestStore far = Azurite.running().emptyStore(feed.folder);
    for (int file = 0; file < 60; file++) {
      far.put("in/" + file + ".csv", "n\n1\n".getBytes(UTF_8));
    }
    feed.pipeline(far.connections(), FROM_FAR, TO_FAR);
    try (Watching watch = new Watching(feed, "feed.yaml")) {
      watch.awaitSaying("loaded");
      watch.process().destroy();
      assertThat(watch.process().onExit().join().exitValue()).isZero();
      assertThat(watch.said()).doesNotContain("Shutdown", "pending");
    }
  }

  @Test
  void filesGoFromOneStoreToOthers() throws IOException {
    TestStore partner = OpenSsh.plain().emptyStore(feed.folder.resolve("far"));
    TestStore lake = S3Proxy.running().emptyStore(feed.folder);
    TestStore blobs = Azurite.running().emptyStore(feed.folder);
    partner.put("a.csv", "n\n1\n".getBytes(UTF_8));
    feed.put(
        "connections.yaml",
        ImmutableMap.of("far", partner, "lake", lake, "blobs", blobs).entrySet().stream()
            .map(
                store ->
                    store
                        .getValue()
                        .connections()
                        .replaceFirst("connections: \\{far(.*)}", store.getKey() + "$1"))
            .collect(joining()));
    feed.pipeline(
        "files: {path: " + partner.root() + "/*.csv, archive: lake:/done, settle: 0s}",
        "source: csv",
        "sinks: [{csv: blobs:/a.csv}, {csv: lake:/b.csv}, {csv: c.csv}]");
    assertThat(feed.run(0).get(0).texts("/outputs")).startsWith("blobs:/a.csv", "lake:/b.csv");
    assertThat(partner.files()).isEmpty();
    assertThat(lake.files()).containsOnlyKeys("b.csv", "done/a.csv");
    assertThat(blobs.files()).containsOnlyKeys("a.csv");
  }
}
