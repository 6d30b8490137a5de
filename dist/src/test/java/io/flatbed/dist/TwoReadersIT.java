package io.flatbed.dist;

import static org.assertj.core.api.Assertions.assertThat;

import io.flatbed.dist.support.FeedTest;
import io.flatbed.dist.support.Mailbox;
import io.flatbed.dist.support.Ports;
import io.flatbed.testkit.Delivered;
import jakarta.mail.MessagingException;
import java.io.IOException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The sender learns what to change in the data, and only the operator what to change in the
 * pipeline.
 */
class TwoReadersIT extends FeedTest {
  private static final String OPTIONS =
      "(?s).*(formats|excess|under"
          + " unit|short-rows|footer|totals:|quote:|multiline|encoding:|widen|limits\\.|min-rows).*";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "x,2024-01-31",
        "1.5,2024-01-31",
        "$1,2024-01-31",
        "1,05/06/2024",
        "1",
        "1,\"2024",
        "Total,"
      })
  void theRejectFileAndTheMailNameNoOption(String row) throws IOException, MessagingException {
    try (Mailbox mailbox = new Mailbox(Ports.free())) {
      feed.pipeline(
          INBOX,
          TO_FILE,
          "steps: [{map-headers: {columns: {n: integer, day: date}}}]",
          "rejects: {path: bad.csv}",
          Mailbox.notifier(mailbox.port(), "security: none"));

      Delivered result = feed.rejects("n,day\n1,2024-01-31\n" + row + "\n");

      assertThat(result.messages()).matches(OPTIONS);
      assertThat(feed.text("bad.csv")).doesNotMatch(OPTIONS);
      assertThat((String) mailbox.messages().get(0).getContent())
          .contains("Line 3")
          .doesNotMatch(OPTIONS);
    }
  }
}
