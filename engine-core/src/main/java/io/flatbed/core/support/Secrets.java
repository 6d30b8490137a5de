package io.flatbed.core.support;

import java.util.Comparator;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.regex.Pattern;

/** Knows the passwords that were read, and blanks them out of text before it is shown or stored. */
public final class Secrets {
  private static final Pattern IN_URL =
      Pattern.compile(
          "(?i)(?:password|pwd|secret|token)=(?:\\{((?:[^}]|}})*+)}|([^;]*))|://[^/:@;]*:([^/;]*)@");

  /** Blanking a shorter one would garble messages, and so give it away. */
  private static final int SHORTEST = 4;

  private final Set<String> known =
      new ConcurrentSkipListSet<>(
          Comparator.comparingInt(String::length)
              .reversed()
              .thenComparing(Comparator.naturalOrder()));

  /** Remembers a secret and, if it is a URL, the passwords inside it. */
  public void add(String secret) {
    remember(secret);
    IN_URL
        .matcher(secret)
        .results()
        .forEach(
            found -> {
              for (int group = 1; group <= found.groupCount(); group++) {
                if (found.group(group) != null) {
                  remember(found.group(group));
                  remember(found.group(group).replaceFirst("&.*", ""));
                }
              }
            });
  }

  /** The text without any known secret. */
  public String redact(String text) {
    String redacted = text;
    for (String secret : known) {
      redacted = redacted.replace(secret, "***");
    }
    return redacted;
  }

  private void remember(String secret) {
    if (secret.length() >= SHORTEST) {
      known.add(secret);
    }
  }
}
