package io.flatbed.dist.support;

import com.icegreen.greenmail.util.GreenMail;
import com.icegreen.greenmail.util.ServerSetup;
import jakarta.mail.MessagingException;
import jakarta.mail.internet.MimeMessage;
import java.util.ArrayList;
import java.util.List;

/** A real SMTP server on loopback, with the login {@code feeds} and {@code s3cret-4471}. */
public final class Mailbox implements AutoCloseable {
  private final GreenMail server;

  public Mailbox(int port) {
    server = new GreenMail(new ServerSetup(port, "127.0.0.1", ServerSetup.PROTOCOL_SMTP));
    server.getSmtp().getServerSetup().setServerStartupTimeout(30_000);
    server.start();
    server.setUser("feeds@example.com", "feeds", "s3cret-4471");
  }

  /** The notifier for a server on a port, with further options. */
  public static String notifier(int port, String options) {
    return "notify: [{email: {host: 127.0.0.1, port: "
        + port
        + ", from: feeds@example.com, to: business@example.com, "
        + options
        + "}}]";
  }

  public int port() {
    return server.getSmtp().getPort();
  }

  public List<MimeMessage> messages() {
    return List.of(server.getReceivedMessages());
  }

  public List<String> subjects() throws MessagingException {
    List<String> subjects = new ArrayList<>();
    for (MimeMessage message : messages()) {
      subjects.add(message.getSubject());
    }
    return subjects;
  }

  @Override
  public void close() {
    server.stop();
  }
}
