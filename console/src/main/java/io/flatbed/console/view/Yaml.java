package io.flatbed.console.view;

import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** A pipeline's text, fit to be shown. */
public final class Yaml {
  /** The section, up to the next key of the top level. */
  private static final Pattern CONNECTIONS =
      Pattern.compile("(?m)^([\"']?connections[\"']?\\s*:).*(?:\\R(?![\\w\"']).*)*+");

  /** A key that may have a secret, and the rest of its line, unless its value is a placeholder. */
  private static final Pattern SECRET =
      Pattern.compile(
          "(?i)((?:password|passphrase|pwd|secret|token|url|-key)[\"']?\\h*+(?::\\h++|=))(?![\"']?\\$\\{[^}]*}[\"']?(?:[\\s,}]|$)).+");

  private Yaml() {}

  /**
   * The engine blanks the secrets that it has read. The file may have others, as in a comment or a
   * connection that is not used.
   */
  public static String withoutSecrets(String text, UnaryOperator<String> redact) {
    return redact.apply(
        SECRET.matcher(CONNECTIONS.matcher(text).replaceAll("$1 ***")).replaceAll("$1***"));
  }
}
