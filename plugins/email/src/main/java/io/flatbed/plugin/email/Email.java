package io.flatbed.plugin.email;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.flatbed.api.Environment;
import io.flatbed.api.Inspectable;
import io.flatbed.api.Notifier;
import io.flatbed.api.Option;
import io.flatbed.api.Step;
import io.flatbed.api.option.Named;
import io.flatbed.api.option.Placeholders;
import io.flatbed.api.option.Secret;
import io.flatbed.api.option.Template;
import io.flatbed.api.problem.FailedException;
import io.flatbed.api.report.Report;
import jakarta.mail.Message;
import jakarta.mail.MessagingException;
import jakarta.mail.SendFailedException;
import jakarta.mail.Transport;
import jakarta.mail.internet.InternetAddress;
import jakarta.mail.internet.MimeBodyPart;
import jakarta.mail.internet.MimeMessage;
import jakarta.mail.internet.MimeMultipart;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

@Step(
    name = "email",
    doc = "Mails what happened to a delivery and what to do next, without its values.")
public record Email(
    @Option("The connection that has the server's options.") @Nullable Named<MailServer> connection,
    @Option(form = Option.Form.FLAT) MailServer server,
    @Option("The sender's address.") Address from,
    @Option("The recipients.") List<Address> to,
    @Option("Those who get a copy.") List<Address> cc,
    @Option(value = "The subject; by default the file and its outcome.") @Nullable Template subject,
    @Option(
            value =
                "Your own text. It is all of the mail for a delivery that loaded, and otherwise its"
                    + " start.")
        @Nullable Template body,
    @Option("What to attach, which holds the data: outputs, and rejects or true.")
        List<Attachment> attach)
    implements Notifier, Inspectable {

  private static final Logger LOG = LoggerFactory.getLogger(Email.class);

  public Email {
    if (connection != null
        && (server.host() != null || server.user() != null || server.port() != null)) {
      throw new IllegalArgumentException("give either a connection or the server's own options");
    }
    server = connection == null ? server : connection.settings();
    if (server.host() == null || to.isEmpty()) {
      throw new IllegalArgumentException("needs a host, and someone in to");
    }
  }

  @Override
  public void send(Report report, Placeholders placeholders, Environment environment)
      throws IOException {
    Enclosures enclosures = Enclosures.of(report, attach, environment);
    MailText letter = new MailText(report, enclosures, placeholders.value("drift"));
    try {
      MimeMessage message = new MimeMessage(server.session());
      message.setFrom(from.address());
      message.setRecipients(Message.RecipientType.TO, addresses(to));
      message.setRecipients(Message.RecipientType.CC, addresses(cc));
      message.setSubject(
          MailText.oneLine(subject == null ? letter.subject() : placeholders.fill(subject)),
          UTF_8.name());
      message.setHeader("Auto-Submitted", "auto-generated");
      fill(message, letter.body(body == null ? null : placeholders.fill(body)), enclosures.files());
      Secret password = server.password();
      Transport.send(message, server.user(), password == null ? null : password.reveal());
    } catch (SendFailedException e) {
      // An address that does not exist never will, and trying again would only repeat the mail to
      // the others.
      if (count(e.getValidSentAddresses()) == 0 || count(e.getValidUnsentAddresses()) > 0) {
        throw failure(e);
      }
      LOG.warn(
          "{} refuses mail to {}; correct the address",
          server.address(),
          InternetAddress.toString(e.getInvalidAddresses()));
    } catch (MessagingException e) {
      throw failure(e);
    }
  }

  @Override
  public List<String> inspect(Environment environment) throws IOException {
    Secret password = server.password();
    try (Transport transport = server.session().getTransport("smtp")) {
      transport.connect(server.user(), password == null ? null : password.reveal());
      return List.of("the mail server " + server.address() + " answers");
    } catch (MessagingException e) {
      throw failure(e);
    }
  }

  private static void fill(MimeMessage message, String body, List<Enclosures.Enclosure> attachments)
      throws MessagingException, IOException {
    if (attachments.isEmpty()) {
      message.setText(body, UTF_8.name());
      return;
    }
    MimeBodyPart text = new MimeBodyPart();
    text.setText(body, UTF_8.name());
    MimeMultipart parts = new MimeMultipart(text);
    for (Enclosures.Enclosure attachment : attachments) {
      MimeBodyPart file = new MimeBodyPart();
      file.attachFile(attachment.content().toFile(), attachment.type(), "base64");
      file.setFileName(attachment.name().replaceAll("[^\\w.-]", "_"));
      parts.addBodyPart(file);
    }
    message.setContent(parts);
  }

  private static int count(Object @Nullable [] addresses) {
    return addresses == null ? 0 : addresses.length;
  }

  private static InternetAddress[] addresses(List<Address> list) {
    return list.stream().map(Address::address).toArray(InternetAddress[]::new);
  }

  private FailedException failure(MessagingException error) {
    return new FailedException(
        "cannot mail through " + server.address() + ": " + reason(error), error);
  }

  private static String reason(MessagingException error) {
    String reason =
        MailText.oneLine(
            error.getMessage()
                + (error.getCause() == null ? "" : " (" + error.getCause().getMessage() + ")"));
    return reason.contains("PKIX")
        ? "its certificate is not trusted; if it is your own, give its PEM file as trust"
        : reason;
  }
}
