package io.flatbed.console.view;

import io.flatbed.api.report.Outcome;
import io.flatbed.api.report.Report;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/** Numbers, times and outcomes as pages show them. */
public final class Words {
  private static final DateTimeFormatter MINUTE = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm");
  private static final DateTimeFormatter SECOND =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss xxx");

  private Words() {}

  public static String number(long number) {
    return String.format(Locale.ROOT, "%,d", number);
  }

  public static String count(long number, String noun) {
    return number(number) + " " + noun + (number == 1 ? "" : "s");
  }

  public static String minute(OffsetDateTime time) {
    return MINUTE.format(time);
  }

  public static String second(OffsetDateTime time) {
    return SECOND.format(time);
  }

  /** The engine's messages are written to follow a colon. */
  public static String sentence(String words) {
    return words.isEmpty()
        ? words
        : (words.matches("(?s)[a-z]+[ ,].*")
                ? Character.toUpperCase(words.charAt(0)) + words.substring(1)
                : words)
            + (words.endsWith(".") ? "" : ".");
  }

  public static String counts(Report.Counts counts) {
    return number(counts.loaded())
        + " loaded"
        + (counts.rejected() == 0 ? "" : ", " + number(counts.rejected()) + " bad");
  }

  /** The class that colours an outcome or a state. */
  public static String tone(Enum<?> state) {
    return switch (state.toString()) {
      case "ok", "loaded" -> "good";
      case "partial", "held", "late" -> "warn";
      case "rejected", "failed", "in-doubt" -> "bad";
      default -> "quiet";
    };
  }

  public static String meaning(Outcome outcome) {
    return switch (outcome) {
      case LOADED -> "It loaded in full.";
      case PARTIAL -> "It loaded, but for its bad records.";
      case DUPLICATE -> "It had loaded before, so nothing was changed.";
      case REJECTED -> "It was rejected, and nothing of it loaded.";
      case FAILED -> "It failed, through no fault of the data.";
      case IN_DOUBT -> "It is not yet known whether it loaded. The next run settles that.";
    };
  }

  /** What a pipeline needs under a column, for a header to be known from now on. */
  public static String aliases(String header) {
    return "aliases: [" + inYaml(header) + "]";
  }

  public static String inYaml(String name) {
    return name.matches("[\\p{L}\\d][\\p{L}\\d_ ./-]*")
        ? name
        : "'" + name.replace("'", "''").replace("${", "$${") + "'";
  }
}
