package io.flatbed.plugin.email;

import static java.util.stream.Collectors.joining;

import io.flatbed.api.report.Outcome;
import io.flatbed.api.report.Report;
import java.io.File;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The words of a mail, for a reader who knows the file but not Flatbed. It is plain text, with no
 * values.
 */
record MailText(Report report, Enclosures enclosures, String drift) {
  private static final int MOST_LINES_LISTED = 10;
  private static final int MOST_KINDS_LISTED = 25;

  private record Kind(@Nullable String input, @Nullable String column, String summary) {}

  /** Text that cannot start a new line, and so neither a header nor a paragraph of its own. */
  static String oneLine(String text) {
    return text.replaceAll("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]+", " ").replace("=?", "= ?").strip();
  }

  String subject() {
    if (report.kind() != null) {
      return name()
          + (report.kind() == Report.Kind.LATE
              ? " is late"
              : report.outcome() == Outcome.LOADED ? " has run" : " has failed");
    }
    return name()
        + switch (report.outcome()) {
          case LOADED -> drift.isEmpty() ? " was loaded" : " was loaded, with other columns";
          case PARTIAL -> " was loaded in part";
          case DUPLICATE -> " was already loaded";
          case REJECTED -> " was rejected";
          case FAILED -> " could not be loaded";
          case IN_DOUBT -> " may not have been loaded";
        };
  }

  String body(@Nullable String own) {
    List<String> paragraphs = new ArrayList<>();
    if (own != null) {
      paragraphs.add(own.strip());
    }
    if (own == null || report.outcome() != Outcome.LOADED) {
      paragraphs.addAll(explanation());
    }
    if (!drift.isEmpty()) {
      paragraphs.add("The columns have changed: " + oneLine(drift) + ".");
    }
    if (!enclosures.leftOut().isEmpty()) {
      paragraphs.add(
          "Too large to attach, or no longer there:\n"
              + enclosures.leftOut().stream().map(MailText::oneLine).collect(joining("\n")));
    }
    return String.join("\n\n", paragraphs) + "\n";
  }

  private List<String> explanation() {
    if (report.kind() != null) {
      return Stream.of(
              subject()
                  + "."
                  + report.problems().stream()
                      .map(found -> " " + sentence(found.problem().summary()))
                      .collect(joining()),
              "What to do: "
                  + (report.kind() == Report.Kind.LATE
                      ? "If it is yours to send, send it now."
                      : report.outcome() == Outcome.LOADED
                          ? "Nothing."
                          : "Tell whoever runs this task. What it did before that stands."),
              "Feed: " + oneLine(report.pipeline()))
          .toList();
    }
    List<String> paragraphs =
        new ArrayList<>(List.of(subject() + ". " + whatHappened(), "What to do: " + whatToDo()));
    if (!report.problems().isEmpty()) {
      paragraphs.add("What is wrong:\n" + problems());
    }
    if (!report.rejectFiles().isEmpty()) {
      boolean one = report.rejectFiles().size() == 1;
      paragraphs.add(
          "Every bad row is listed with its reasons in "
              + (one ? "this file" : "these files")
              + (enclosures.hasRejects()
                  ? (one ? ", which is attached" : ", which are attached")
                  : "")
              + ":\n"
              + report.rejectFiles().stream().map(MailText::oneLine).collect(joining("\n")));
    }
    paragraphs.add("Feed: " + oneLine(report.pipeline()) + "\nDelivery: " + report.delivery());
    return paragraphs;
  }

  private static String sentence(String words) {
    String line = oneLine(words);
    return line.isEmpty()
        ? ""
        : line.substring(0, 1).toUpperCase(Locale.ROOT) + line.substring(1) + ".";
  }

  private String name() {
    return oneLine(
        report.file() == null
            ? (report.kind() == Report.Kind.TASK ? "The task " : "The feed ") + report.pipeline()
            : report
                .file()
                .substring(
                    Math.max(
                            report.file().lastIndexOf('/'),
                            report.file().lastIndexOf(File.separatorChar))
                        + 1));
  }

  private String whatHappened() {
    Report.Counts counts = report.counts();
    String bad =
        String.format(
            Locale.ROOT,
            "%,d of its %,d rows %s problems",
            counts.rejected(),
            counts.read(),
            counts.rejected() == 1 ? "has" : "have");
    return switch (report.outcome()) {
      case LOADED -> String.format(Locale.ROOT, "Rows loaded: %,d.", counts.loaded());
      case PARTIAL -> bad + ", and only the others were loaded.";
      case DUPLICATE -> "It has the same content as an earlier file, so it was not loaded again.";
      case REJECTED -> (counts.rejected() == 0 ? "Nothing" : bad + ", so nothing") + " was loaded.";
      case FAILED -> "A system was at fault, not the data. Nothing was changed.";
      case IN_DOUBT -> "The database stopped answering at the last moment.";
    };
  }

  private String whatToDo() {
    return switch (report.outcome()) {
      case LOADED -> "Nothing.";
      case PARTIAL ->
          "Correct the rows in the file named below, and send that file in. Do not send the whole"
              + " original again.";
      case DUPLICATE -> "Nothing, unless you meant to send another file.";
      case REJECTED ->
          report.inputs().size() > 1
              ? "Correct what is wrong, and send all of the delivery again."
              : "Correct the original file, and send all of it again.";
      case FAILED ->
          "Tell whoever runs this feed. A file that has arrived is tried again, and need not be"
              + " sent twice.";
      case IN_DOUBT ->
          "Do not send the file again. The next run finds out, and loads it if it has to.";
    };
  }

  /**
   * Rows with the same fault share a line, so that a thousand of them still read as one thing to
   * mend.
   */
  private String problems() {
    Map<Kind, Set<Long>> kinds = new LinkedHashMap<>();
    for (Report.Finding found : report.problems()) {
      kinds
          .computeIfAbsent(
              new Kind(found.input(), found.problem().column(), found.problem().summary()),
              kind -> new TreeSet<>())
          .add(found.line());
    }
    long linesShown =
        report.problems().stream()
            .filter(found -> found.line() > 0)
            .map(found -> found.input() + ":" + found.line())
            .distinct()
            .count();
    boolean more = kinds.size() > MOST_KINDS_LISTED || linesShown < report.counts().rejected();
    return kinds.entrySet().stream()
        .limit(MOST_KINDS_LISTED)
        .map(
            kind ->
                "- "
                    + oneLine(
                        (kind.getKey().input() == null ? "" : kind.getKey().input() + ": ")
                            + lines(kind.getValue())
                            + (kind.getKey().column() == null ? "" : kind.getKey().column() + ": ")
                            + kind.getKey().summary()))
        .collect(joining("\n", "", more ? "\n- and more" : ""));
  }

  private static String lines(Set<Long> lines) {
    if (lines.contains(0L)) {
      return "";
    }
    return (lines.size() == 1 ? "Line " : "Lines ")
        + lines.stream().limit(MOST_LINES_LISTED).map(String::valueOf).collect(joining(", "))
        + (lines.size() > MOST_LINES_LISTED ? " and others: " : ": ");
  }
}
