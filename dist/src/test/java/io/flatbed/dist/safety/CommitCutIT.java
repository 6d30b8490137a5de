package io.flatbed.dist.safety;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.util.concurrent.Uninterruptibles;
import io.flatbed.dist.support.FeedTest;
import io.flatbed.dist.support.PostgresCluster;
import io.flatbed.dist.support.Relay;
import io.flatbed.dist.support.TestDatabase;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Cuts the connection to PostgreSQL around its COMMIT, with a proxy on loopback. */
class CommitCutIT extends FeedTest {
  /** What the proxy does with the delivery's COMMIT before it hangs up on the client. */
  private enum Cut {
    DROP_IT,
    PASS_IT_ON,
    HOLD_IT
  }

  private final AtomicBoolean armed = new AtomicBoolean(true);
  private final AtomicBoolean down = new AtomicBoolean();
  private final CountDownLatch release = new CountDownLatch(1);
  private Relay proxy;

  private void cut(Cut cut, boolean thenDown) throws IOException {
    TestDatabase.POSTGRESQL.tables(feed, "payments (id int)");
    proxy =
        new Relay(
            client -> {
              if (!down.get()) {
                relay(client, cut, thenDown);
              }
            });
    feed.put(
        "connections.yaml",
        "default: {url: '"
            + PostgresCluster.url(proxy.port())
            + "', timeout: 3s, lock-timeout: 1s}");
    feed.pipeline(
        "files: {path: inbox/*, archive: done/}",
        "source: csv",
        "sinks: [{table: payments}, {csv: 'out/${file.name}'}]");
    feed.put("inbox/a.csv", "id\n1\n");
  }

  private void relay(Socket client, Cut cut, boolean thenDown) throws IOException {
    try (Socket server = new Socket(InetAddress.getLoopbackAddress(), PostgresCluster.port())) {
      Relay.start(() -> server.getInputStream().transferTo(client.getOutputStream()));
      byte[] buffer = new byte[64 * 1024];
      boolean commitIsNext = false;
      for (int read; (read = client.getInputStream().read(buffer)) > 0 && !down.get(); ) {
        if (commitIsNext && armed.getAndSet(false)) {
          down.set(thenDown);
          client.close();
          if (cut == Cut.HOLD_IT) {
            Uninterruptibles.awaitUninterruptibly(release);
          }
          server.getOutputStream().write(buffer, 0, cut == Cut.DROP_IT ? 0 : read);
          return;
        }
        // The ledger's count is the last statement before the commit.
        commitIsNext = new String(buffer, 0, read, ISO_8859_1).contains("SET records");
        server.getOutputStream().write(buffer, 0, read);
      }
    }
  }

  @AfterEach
  void stopProxy() throws IOException {
    release.countDown();
    if (proxy != null) {
      proxy.close();
    }
  }

  private void assertLoadedOnce() {
    assertThat(feed.sql("select count(*) from payments")).containsExactly("1");
    assertThat(feed.listing("."))
        .contains("done/a.csv", "out/a.csv")
        .doesNotContain("inbox/a.csv", "done/a_2.csv");
    assertThat(feed.litter()).isEmpty();
  }

  @Test
  void aCommitThatNeverArrivedIsAFailure() throws IOException {
    cut(Cut.DROP_IT, false);
    assertThat(feed.outcomes(3)).containsExactly("failed");
    assertThat(feed.listing("out")).isEmpty();
    assertThat(feed.outcomes(0)).containsExactly("loaded");
    assertLoadedOnce();
  }

  @Test
  void aCommitWhoseAnswerWasLostStands() throws IOException {
    cut(Cut.PASS_IT_ON, false);
    assertThat(feed.outcomes(0)).containsExactly("loaded");
    assertLoadedOnce();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void whileTheDatabaseIsAwayTheDeliveryIsInDoubtAndNothingElseRuns(boolean arrived)
      throws IOException {
    cut(arrived ? Cut.PASS_IT_ON : Cut.DROP_IT, true);
    assertThat(feed.outcomes(3)).containsExactly("in-doubt");
    assertThat(feed.outcomes(3)).containsExactly("in-doubt");
    assertThat(feed.listing(".")).contains("inbox/a.csv").doesNotContain("out/a.csv");
    down.set(false);
    assertThat(feed.outcomes(0)).containsExactly("loaded");
    assertLoadedOnce();
  }

  @Test
  void aCommitThatIsStillOnItsWayIsWaitedFor() throws IOException {
    cut(Cut.HOLD_IT, false);
    assertThat(feed.outcomes(3)).containsExactly("in-doubt");
    release.countDown();
    assertThat(feed.outcomes(0)).containsExactly("loaded");
    assertLoadedOnce();
  }
}
