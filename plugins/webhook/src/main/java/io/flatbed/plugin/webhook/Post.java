package io.flatbed.plugin.webhook;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.flatbed.api.report.Outcome;
import io.flatbed.api.report.Report;
import io.flatbed.api.report.TableCounts;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * The body of a post. A problem's summary has no values, and notes and marks may, so those are left
 * out.
 */
record Post(Report report, String event, String drift) {
  private static final int MOST_PROBLEMS_IN_A_MESSAGE = 5;

  ObjectNode as(Webhook.Format format) {
    return switch (format) {
      case JSON -> result();
      case SLACK -> slack();
      case TEAMS -> teams();
    };
  }

  private ObjectNode result() {
    ObjectNode result =
        object()
            .put("event", event)
            .put("delivery", report.delivery())
            .put("pipeline", report.pipeline())
            .put("time", DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(report.time()))
            .put("file", report.file())
            .put("outcome", report.event())
            .put("read", report.counts().read())
            .put("loaded", report.counts().loaded())
            .put("rejected", report.counts().rejected())
            .put("filtered", report.counts().filtered())
            .put("rejects", report.rejectFile());
    ObjectNode columns = result.putObject("drift").put("change", drift);
    report.drift().missing().forEach(columns.putArray("missing")::add);
    report.drift().unknown().forEach(columns.putArray("unknown")::add);
    ArrayNode problems = result.putArray("problems");
    for (Report.Finding found : report.problems()) {
      problems
          .addObject()
          .put("input", found.input())
          .put("line", found.line() > 0 ? found.line() : null)
          .put("column", found.problem().column())
          .put("code", found.problem().code())
          .put("message", found.problem().summary());
    }
    ArrayNode tables = result.putArray("tables");
    for (TableCounts table : report.tables()) {
      tables
          .addObject()
          .put("name", table.name())
          .put("inserted", table.inserted())
          .put("updated", table.updated())
          .put("deleted", table.deleted())
          .put("existing", table.existing());
    }
    report.outputs().forEach(result.putArray("outputs")::add);
    return result;
  }

  /** Slack takes what stands between angle brackets for a link or a mention. */
  private ObjectNode slack() {
    return object()
        .put(
            "text",
            String.join("\n", lines())
                .replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;"))
        .put("mrkdwn", false);
  }

  /** Of a card's elements, a run of text is the one that is not read as Markdown. */
  private ObjectNode teams() {
    ObjectNode message = object().put("type", "message");
    ArrayNode body =
        message
            .putArray("attachments")
            .addObject()
            .put("contentType", "application/vnd.microsoft.card.adaptive")
            .putObject("content")
            .put("type", "AdaptiveCard")
            .put("version", "1.2")
            .putArray("body");
    for (String line : lines()) {
      body.addObject()
          .put("type", "RichTextBlock")
          .putArray("inlines")
          .addObject()
          .put("type", "TextRun")
          .put("text", line)
          .put("weight", body.size() == 1 ? "Bolder" : "Default");
    }
    return message;
  }

  private List<String> lines() {
    Report.Counts counts = report.counts();
    String file =
        report.file() == null ? "" : " " + report.file().replaceFirst("(?s).*[/\\\\]", "");
    Stream<String> headline =
        Stream.of(
            report.pipeline()
                + file
                + ": "
                + (report.kind() == Report.Kind.TASK && report.outcome() == Outcome.LOADED
                    ? "done"
                    : report.event())
                + (counts.read() == 0
                    ? ""
                    : String.format(
                        Locale.ROOT,
                        " (%,d read, %,d loaded, %,d rejected)",
                        counts.read(),
                        counts.loaded(),
                        counts.rejected())));
    Stream<String> problems =
        report.problems().stream()
            .limit(MOST_PROBLEMS_IN_A_MESSAGE)
            .map(
                found ->
                    (found.line() > 0 ? "line " + found.line() + ": " : "")
                        + (found.problem().column() == null ? "" : found.problem().column() + ": ")
                        + found.problem().summary());
    return Stream.of(
            headline,
            problems,
            Stream.of(drift)
                .filter(change -> !change.isEmpty())
                .map("the columns have changed: "::concat))
        .flatMap(lines -> lines)
        .map(line -> line.replaceAll("[\\p{Cc}\\p{Cf}]+", " "))
        .toList();
  }

  private static ObjectNode object() {
    return JsonNodeFactory.instance.objectNode();
  }
}
