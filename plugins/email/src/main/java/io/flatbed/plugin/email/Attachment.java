package io.flatbed.plugin.email;

import io.flatbed.api.problem.Problem;
import java.util.Locale;

/** What a mail may carry. */
public record Attachment(boolean outputs, boolean rejects) {
  public static Attachment parse(String text) {
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "outputs" -> new Attachment(true, false);
      case "rejects", "true", "yes", "on" -> new Attachment(false, true);
      case "false", "no", "off" -> new Attachment(false, false);
      default ->
          throw new IllegalArgumentException(
              Problem.quote(text) + " is neither outputs nor rejects");
    };
  }
}
