package io.flatbed.dist;

import static org.assertj.core.api.Assertions.assertThat;

import io.flatbed.dist.support.FeedTest;
import io.flatbed.dist.support.Mailbox;
import io.flatbed.dist.support.Ports;
import io.flatbed.dist.support.Relay;
import io.flatbed.dist.support.TlsFront;
import jakarta.mail.Multipart;
import jakarta.mail.internet.MimeMessage;
import jakarta.mail.internet.MimeMultipart;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EmailIT extends FeedTest {
  private static final String TYPED =
      "steps: [{map-headers: {columns: {name: text(4), age: integer}}}]";
  private static final String LOGIN = "user: feeds, password: s3cret-4471";

  private final Mailbox mailbox = new Mailbox(Ports.free());

  @AfterEach
  void stopServer() {
    mailbox.close();
  }

  private void mailing(int port, String options) {
    feed.pipeline(
        INBOX, TYPED, TO_FILE, "rejects: {path: bad/rows.csv}", Mailbox.notifier(port, options));
  }

  private List<String> pendingAfterARejection() {
    feed.put("inbox/a.csv", "name,age\nOak,x\n");
    return feed.run(3).get(0).texts("/pending");
  }

  @Test
  void theSenderLearnsOnceWhatIsWrongAndWhatToDoButNoValue() throws Exception {
    mailing(mailbox.port(), "security: none");
    String delivery = feed.rejects("name,age\nOak,1\nElm,secret\nFir,hidden\nSycamore,2\n").id();
    feed.run(1);
    assertThat(mailbox.subjects()).containsExactly("a.csv was rejected");
    assertThat(mailbox.messages().get(0).getContent().toString())
        .isEqualToIgnoringNewLines(
            """
            a.csv was rejected. 3 of its 4 rows have problems, so nothing was loaded.

            What to do: Correct the original file, and send all of it again.

            What is wrong:
            - Lines 3, 4: age: is not a number; correct it, or leave it empty
            - Line 5: name: has 8 characters, but text(4) holds 4; shorten it

            Every bad row is listed with its reasons in this file:
            %s

            Feed: %s/feed
            Delivery: %s
            """
                .formatted(
                    feed.folder.resolve("bad/rows.csv"), feed.folder.getFileName(), delivery));
    assertThat(feed.listing("bad")).hasSize(1);
  }

  @Test
  void aLoadIsMailedOnlyIfAskedFor() throws Exception {
    mailing(mailbox.port(), "security: none");
    feed.loads("name,age\nOak,1\n");
    mailing(mailbox.port(), "security: none, when: [loaded], subject: '${file.stem}: ${outcome}'");
    feed.loads("name,age\nElm,1\n");
    assertThat(mailbox.subjects()).containsExactly("a: loaded");
  }

  @Test
  void aFileNameAddsNoHeaderOrMarkup() throws Exception {
    mailing(mailbox.port(), "security: none");
    feed.put("inbox/<b>x\r\nBcc: spy@example.com\r\n\r\n=?utf-8?q?=0A?=.csv", "name,age\nOak,x\n");
    feed.run(1);
    MimeMessage mail = mailbox.messages().get(0);
    assertThat(mailbox.messages()).hasSize(1);
    assertThat(mail.getHeader("Bcc")).isNull();
    assertThat(mail.getSubject()).startsWith("<b>x Bcc: spy@example.com").doesNotContain("\n");
    assertThat(mail.getContentType()).startsWith("text/plain");
  }

  @Test
  void attachAddsTheRejectFile() throws Exception {
    mailing(mailbox.port(), "security: none, attach: true");
    feed.rejects("name,age\nOak,x\n");
    MimeMultipart parts = (MimeMultipart) mailbox.messages().get(0).getContent();
    assertThat(parts.getBodyPart(1).getFileName()).isEqualTo("rows.csv");
    assertThat(parts.getBodyPart(1).getInputStream()).hasBinaryContent(feed.bytes("bad/rows.csv"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"starttls", "tls"})
  void mailGoesOnlyToATrustedServerWithTheRightLogin(String security) throws Exception {
    TlsFront tls = new TlsFront(feed.folder, "ip:127.0.0.1");
    try (Relay front = tls.before(mailbox, security.equals("starttls"))) {
      mailing(front.port(), "security: " + security + ", " + LOGIN);
      assertThat(pendingAfterARejection())
          .singleElement()
          .asString()
          .contains("certificate is not trusted");
      feed.delete("inbox/a.csv");

      mailing(
          front.port(),
          "security: " + security + ", trust: server.pem, user: feeds, password: wrong-4471");
      assertThat(feed.cli("run").exits(3).all()).contains("535").doesNotContain("wrong-4471");
      assertThat(mailbox.messages()).isEmpty();

      mailing(front.port(), "security: " + security + ", trust: server.pem, " + LOGIN);
      feed.run(0);
      assertThat(mailbox.subjects()).containsExactly("a.csv was rejected");
    }
  }

  @Test
  void aCertificateForAnotherHostIsRefused() throws Exception {
    try (Relay front = new TlsFront(feed.folder, "dns:mail.example.com").before(mailbox, true)) {
      mailing(front.port(), "trust: server.pem");
      assertThat(pendingAfterARejection()).hasSize(1);
      assertThat(mailbox.messages()).isEmpty();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {LOGIN, "security: tls"})
  void aServerWithoutTlsGetsNothing(String options) {
    mailing(mailbox.port(), options);
    assertThat(pendingAfterARejection()).hasSize(1);
    assertThat(mailbox.messages()).isEmpty();
  }

  @Test
  void theServerMayBeAConnection() {
    feed.pipeline(
        INBOX,
        TO_FILE,
        "notify: [{email: {connection: post, from: a@example.com, to: [b@example.com], cc:"
            + " c@example.com}}]",
        "connections: {post: {host: 127.0.0.1, port: " + mailbox.port() + ", security: none}}");
    feed.rejects("");
    assertThat(mailbox.messages()).hasSize(2);
  }

  @Test
  void outputsAreAttachedUnderOwnWordsAndOneTooLargeIsNamed() throws Exception {
    feed.pipeline(
        INBOX,
        "sinks: [{csv: out/large.csv}, {excel: {path: out/sum.xlsx, steps: [{aggregate: {columns:"
            + " {n: COUNT()}}}]}}]",
        Mailbox.notifier(
            mailbox.port(),
            "security: none, when: loaded, attach: [outputs, rejects], body: 'Here is"
                + " ${file.name}.'"));
    feed.loads("v\n" + ("x".repeat(999) + "\n").repeat(7500));
    Multipart parts = (Multipart) mailbox.messages().get(0).getContent();
    assertThat(parts.getCount()).isEqualTo(2);
    assertThat(parts.getBodyPart(0).getContent().toString())
        .startsWith("Here is a.csv.")
        .containsSubsequence("Too large to attach", "out/large.csv")
        .doesNotContain("What to do");
    assertThat(parts.getBodyPart(1).getFileName()).isEqualTo("sum.xlsx");
    assertThat(parts.getBodyPart(1).getInputStream()).hasBinaryContent(feed.bytes("out/sum.xlsx"));
  }

  @Test
  void ownWordsDoNotHideWhatIsWrong() throws Exception {
    mailing(mailbox.port(), "security: none, body: Dear supplier");
    feed.rejects("name,age\nOak,x\n");
    assertThat(mailbox.messages().get(0).getContent().toString())
        .startsWith("Dear supplier")
        .contains("What is wrong");
  }
}
