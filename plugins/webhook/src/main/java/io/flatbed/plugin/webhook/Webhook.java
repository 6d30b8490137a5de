package io.flatbed.plugin.webhook;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.flatbed.api.Environment;
import io.flatbed.api.Notifier;
import io.flatbed.api.Option;
import io.flatbed.api.Step;
import io.flatbed.api.option.Placeholders;
import io.flatbed.api.option.Secret;
import io.flatbed.api.problem.FailedException;
import io.flatbed.api.report.Report;
import java.io.IOException;
import java.io.OutputStream;
import java.net.HttpRetryException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.UnknownHostException;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.util.HexFormat;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

@Step(name = "webhook", doc = "Posts what happened to a URL, without the file's values.")
public record Webhook(
    @Option(
            value = "Where to post. It is kept secret, since it often holds a token.",
            form = Option.Form.SHORTHAND)
        Secret url,
    @Option(
            value = "The body: the result for a program, or a message for Slack or Teams.",
            byDefault = "json")
        Format format,
    @Option("A key with which the body is signed, in the header X-Flatbed-Signature.")
        @Nullable Secret secret,
    @Option(value = "The longest wait for the answer.", byDefault = "30s") Duration timeout)
    implements Notifier {
  private static final String HMAC = "HmacSHA256";

  /** Who reads the body. */
  public enum Format {
    JSON,
    SLACK,
    TEAMS
  }

  public Webhook {
    if (!isWebAddress(url.reveal())) {
      throw new IllegalArgumentException(
          "url must start with https:// or http:// and a host, and hold no space or login");
    }
    if (timeout.isZero() || (secret != null && secret.reveal().isEmpty())) {
      throw new IllegalArgumentException("neither timeout nor secret may be nothing");
    }
  }

  /** A redirect is not followed, since it would take the result to whoever it names. */
  @Override
  public void send(Report report, Placeholders placeholders, Environment environment)
      throws IOException {
    byte[] body =
        new Post(report, placeholders.value("event"), placeholders.value("drift"))
            .as(format)
            .toString()
            .getBytes(UTF_8);
    URI address = URI.create(url.reveal());
    HttpURLConnection post = (HttpURLConnection) address.toURL().openConnection();
    int status;
    try {
      post.setInstanceFollowRedirects(false);
      post.setConnectTimeout(millis());
      post.setReadTimeout(millis());
      post.setDoOutput(true);
      post.setFixedLengthStreamingMode(body.length);
      post.setRequestProperty("Content-Type", "application/json; charset=utf-8");
      post.setRequestProperty("X-Flatbed-Delivery", report.delivery());
      if (secret != null) {
        post.setRequestProperty("X-Flatbed-Signature", "sha256=" + signature(secret, body));
      }
      try (OutputStream out = post.getOutputStream()) {
        out.write(body);
      }
      status = post.getResponseCode();
    } catch (HttpRetryException redirectedOrRefused) {
      status = redirectedOrRefused.responseCode();
    } catch (IOException e) {
      throw new FailedException(
          "cannot post to "
              + address.getHost()
              + ": "
              + (e instanceof UnknownHostException ? "unknown host" : e.getMessage())
              + "; check the url");
    } finally {
      post.disconnect();
    }
    if (status / 100 != 2) {
      throw new FailedException(
          address.getHost()
              + " answers the webhook with "
              + status
              + "; check the url and the format");
    }
  }

  private int millis() {
    return (int) Math.min(timeout.toMillis(), Integer.MAX_VALUE);
  }

  private static boolean isWebAddress(String text) {
    try {
      URI address = new URI(text);
      return address.getHost() != null
          && address.getUserInfo() == null
          && text.matches("https?://.*")
          && address.getPort() <= 0xFFFF;
    } catch (URISyntaxException e) {
      return false;
    }
  }

  private static String signature(Secret key, byte[] body) {
    try {
      Mac mac = Mac.getInstance(HMAC);
      mac.init(new SecretKeySpec(key.reveal().getBytes(UTF_8), HMAC));
      return HexFormat.of().formatHex(mac.doFinal(body));
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }
}
