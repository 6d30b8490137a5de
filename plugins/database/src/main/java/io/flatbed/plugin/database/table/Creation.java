package io.flatbed.plugin.database.table;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The option {@code create}: {@code true}, {@code false}, or a script. */
public record Creation(boolean fromColumns, @Nullable String script) {
  public static Creation parse(String text) {
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "true", "yes" -> new Creation(true, null);
      case "false", "no" -> new Creation(false, null);
      default -> new Creation(false, text);
    };
  }
}
