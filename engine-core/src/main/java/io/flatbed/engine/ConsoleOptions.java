package io.flatbed.engine;

import com.google.common.net.InetAddresses;
import io.flatbed.api.Option;
import io.flatbed.api.option.ByteSize;
import io.flatbed.api.option.Secret;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What {@code flatbed.yaml} has under {@code console}. */
public record ConsoleOptions(
    @Option("The address at which people reach it, such as https://feeds.example.com.")
        @Nullable String url,
    @Option("Makes it speak HTTPS itself.") @Nullable Tls tls,
    @Option("The IP addresses of a proxy that ends TLS. Requests from anywhere else are refused.")
        List<String> proxy,
    @Option(value = "The largest file that may be uploaded.", byDefault = "1GiB")
        ByteSize uploadLimit,
    @Option("Who may log in or use the API.") Map<String, User> users,
    @Option("Lets people log in through an identity provider.") @Nullable Oidc oidc,
    @Option("The rights of each group of the identity provider.") Map<String, Rights> groups) {
  /** Checks what can be checked without the network. */
  public ConsoleOptions {
    if (url != null && !url.matches("https?://([A-Za-z0-9.-]+|\\[[0-9a-fA-F:]+])(:\\d{1,5})?/?")) {
      throw new IllegalArgumentException("write url like https://feeds.example.com, with no path");
    } else if (!proxy.stream().allMatch(InetAddresses::isInetAddress)) {
      throw new IllegalArgumentException("proxy takes IP addresses, such as 10.0.0.5");
    } else if (url == null && (oidc != null || !proxy.isEmpty())) {
      throw new IllegalArgumentException(
          "with oidc or proxy, give url: the address at which people reach it");
    } else if (url != null && !url.startsWith("https:") && (tls != null || !proxy.isEmpty())) {
      throw new IllegalArgumentException("with tls or proxy, url must start with https://");
    }
  }

  /** The server's key and certificate. */
  public record Tls(
      @Option("A PKCS #12 file with the server's key and certificate.") Path keystore,
      @Option("That file's password.") Secret password) {}

  /** The feeds that someone has each role for: names, in which {@code *} stands for anything. */
  public record Rights(
      @Option("Feeds whose state and deliveries may be seen, without values.") List<String> viewer,
      @Option("Feeds to which files may also be sent.") List<String> sender,
      @Option("Feeds that may also be run, paused, checked and read as YAML.")
          List<String> operator,
      @Option("Feeds whose values may be seen, beside one of those roles.") List<String> data) {}

  /**
   * A person or a program. One with neither password nor token comes from the identity provider.
   */
  public record User(
      @Option("The hash that flatbed password prints.") @Nullable Secret password,
      @Option("The hash that flatbed token prints.") @Nullable Secret token,
      @Option(value = "", form = Option.Form.FLAT) Rights rights) {
    /** Refuses a password or token that is written as it is. */
    public User {
      if (password != null
          && !password.reveal().matches("\\$2[aby]\\$1[0-6]\\$[./A-Za-z0-9]{53}")) {
        throw new IllegalArgumentException(
            "password takes the hash that flatbed password prints, and never the password itself");
      } else if (token != null && !token.reveal().matches("sha256:[0-9a-f]{64}")) {
        throw new IllegalArgumentException(
            "token takes the hash that flatbed token prints, and never the token itself");
      }
    }
  }

  /** An OpenID Connect provider. */
  public record Oidc(
      @Option("The identity provider's address.") String issuer,
      @Option("The console's id there.") String clientId,
      @Option("Its secret there.") Secret clientSecret,
      @Option(value = "The claim that names a user.", byDefault = "email") String nameClaim,
      @Option(value = "The claim that lists their groups.", byDefault = "groups")
          String groupsClaim,
      @Option(value = "The scopes to ask for.", byDefault = "openid email profile") String scopes) {
    /** Refuses a provider whose answers anyone on the way could forge. */
    public Oidc {
      if (!issuer.matches(
          "https://[\\w.:/%~-]+|http://(localhost|127\\.0\\.0\\.1)(:\\d+)?(/[\\w./-]*)?")) {
        throw new IllegalArgumentException("write issuer like https://login.example.com");
      }
    }
  }
}
