package io.flatbed.engine;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.flatbed.api.report.Report;
import java.time.format.DateTimeFormatter;
import java.util.List;

/** A delivery's result for programs: one line of JSON. */
final class ResultJson {
  private ResultJson() {}

  static String line(Result result) {
    return json(result).toString();
  }

  /** A past delivery, with its columns and how they changed. */
  static String line(PastDelivery past) {
    Report report = past.report();
    ColumnChange change = past.change();
    ObjectNode line = json(new Result(report, List.of()));
    line.remove("pending");
    report.columns().forEach(line.putArray("columns")::add);
    ObjectNode changed = line.putObject("changed").put("reordered", change.reordered());
    change.added().forEach(changed.putArray("added")::add);
    change.removed().forEach(changed.putArray("removed")::add);
    past.submitted().ifPresent(submitted -> describe(submitted, line.putObject("submitted")));
    return line.toString();
  }

  private static void describe(Submitted submitted, ObjectNode json) {
    json.put("by", submitted.by()).put("mends", submitted.mends());
    ObjectNode headers = json.putObject("headers");
    submitted.renames().forEach(rename -> headers.put(rename.header(), rename.column()));
    ArrayNode changes = json.putArray("changes");
    for (Submitted.Change change : submitted.changes()) {
      changes
          .addObject()
          .put("line", change.line())
          .put("lines", change.lines())
          .put("column", change.header())
          .put("was", change.was())
          .put("now", change.now());
    }
  }

  private static ObjectNode json(Result result) {
    Report report = result.report();
    ObjectNode line =
        JsonNodeFactory.instance
            .objectNode()
            .put("delivery", report.delivery())
            .put("pipeline", report.pipeline())
            .put("time", DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(report.time()))
            .put("file", report.file())
            .put("database", report.database())
            .put("outcome", report.event())
            .put("read", report.counts().read())
            .put("loaded", report.counts().loaded())
            .put("rejected", report.counts().rejected())
            .put("filtered", report.counts().filtered());
    ObjectNode drift = line.putObject("drift");
    report.drift().missing().forEach(drift.putArray("missing")::add);
    report.drift().unknown().forEach(drift.putArray("unknown")::add);
    ArrayNode problems = line.putArray("problems");
    for (Report.Finding found : report.problems()) {
      ObjectNode problem = problems.addObject();
      if (found.input() != null) {
        problem.put("input", found.input());
      }
      if (found.line() > 0) {
        problem.put("line", found.line());
      }
      problem
          .put("column", found.problem().column())
          .put("code", found.problem().code())
          .put("message", found.problem().message());
    }
    ArrayNode tables = line.putArray("tables");
    report
        .tables()
        .forEach(
            table ->
                tables
                    .addObject()
                    .put("name", table.name())
                    .put("inserted", table.inserted())
                    .put("updated", table.updated())
                    .put("deleted", table.deleted())
                    .put("existing", table.existing()));
    report.outputs().forEach(line.putArray("outputs")::add);
    line.put("rejects", report.rejectFile());
    if (!report.inputs().isEmpty()) {
      ArrayNode inputs = line.putArray("inputs");
      report
          .inputs()
          .forEach(
              input ->
                  inputs.addObject().put("name", input.name()).put("rejects", input.rejectFile()));
    }
    if (report.mark() != null) {
      line.put("mark", report.mark());
    }
    report.notes().forEach(line.putArray("notes")::add);
    result.pending().forEach(line.putArray("pending")::add);
    return line;
  }
}
