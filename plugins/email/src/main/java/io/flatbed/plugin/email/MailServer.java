package io.flatbed.plugin.email;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.flatbed.api.Option;
import io.flatbed.api.option.Secret;
import io.flatbed.api.problem.FailedException;
import jakarta.mail.Session;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.time.Duration;
import java.util.List;
import java.util.Properties;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocketFactory;
import javax.net.ssl.TrustManagerFactory;
import org.jspecify.annotations.Nullable;

/** A mail server, given in the notifier itself or among the pipeline's connections. */
public record MailServer(
    @Option("The SMTP server.") @Nullable String host,
    @Option("Its port: by default 587 with starttls, 465 with tls and 25 with none.")
        @Nullable Integer port,
    @Option(
            value = "How the connection is encrypted. It never falls back to less.",
            byDefault = "starttls")
        Security security,
    @Option("A PEM file of the certificates to trust, in place of Java's.") @Nullable Path trust,
    @Option("The login.") @Nullable String user,
    @Option("The password; write ${env:NAME} to keep it out of the file.")
        @Nullable Secret password,
    @Option(value = "The longest wait for the server.", byDefault = "30s") Duration timeout) {

  /** The ways to encrypt. */
  public enum Security {
    STARTTLS(587),
    TLS(465),
    NONE(25);

    private final int usualPort;

    Security(int usualPort) {
      this.usualPort = usualPort;
    }
  }

  public MailServer {
    if ((user == null) != (password == null)) {
      throw new IllegalArgumentException("user and password go together");
    }
    if (timeout.isZero() || timeout.toDays() > 0) {
      throw new IllegalArgumentException("timeout must be more than 0, and less than a day");
    }
  }

  String address() {
    return host + ":" + requireNonNullElse(port, security.usualPort);
  }

  Session session() throws IOException {
    Properties settings = new Properties();
    settings.put("mail.smtp.host", requireNonNull(host));
    settings.put("mail.smtp.port", Integer.toString(requireNonNullElse(port, security.usualPort)));
    settings.put("mail.smtp.auth", Boolean.toString(user != null));
    settings.put("mail.smtp.ssl.enable", Boolean.toString(security == Security.TLS));
    settings.put("mail.smtp.starttls.enable", Boolean.toString(security == Security.STARTTLS));
    settings.put("mail.smtp.starttls.required", Boolean.toString(security == Security.STARTTLS));
    settings.put("mail.smtp.ssl.checkserveridentity", "true");
    settings.put("mail.smtp.socketFactory.fallback", "false");
    settings.put("mail.smtp.sendpartial", "true");
    for (String wait : List.of("connectiontimeout", "timeout", "writetimeout")) {
      settings.put("mail.smtp." + wait, Long.toString(timeout.toMillis()));
    }
    if (trust != null) {
      settings.put("mail.smtp.ssl.socketFactory", trusting(trust));
    }
    return Session.getInstance(settings);
  }

  private static SSLSocketFactory trusting(Path pem) throws IOException {
    try (InputStream in = Files.newInputStream(pem)) {
      KeyStore trusted = KeyStore.getInstance(KeyStore.getDefaultType());
      trusted.load(null, null);
      for (Certificate certificate :
          CertificateFactory.getInstance("X.509").generateCertificates(in)) {
        trusted.setCertificateEntry("trusted-" + trusted.size(), certificate);
      }
      TrustManagerFactory managers =
          TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
      managers.init(trusted);
      SSLContext tls = SSLContext.getInstance("TLS");
      tls.init(null, managers.getTrustManagers(), null);
      return tls.getSocketFactory();
    } catch (GeneralSecurityException e) {
      throw new FailedException(pem + " is not a PEM file of certificates", e);
    }
  }
}
