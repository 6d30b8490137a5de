package io.flatbed.plugin.csv.init;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.flatbed.api.data.Names;
import io.flatbed.api.data.Type;
import io.flatbed.api.option.Formats;
import io.flatbed.api.problem.Spelling;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Writes a survey as a pipeline, with comments on what an operator should look at. */
final class PipelineDraft {
  private final Init options;
  private final Survey survey;
  private final Path folder;
  private final Formats formats;
  private final List<String> lines = new ArrayList<>();

  PipelineDraft(Init options, Survey survey, Path folder) {
    this.options = options;
    this.survey = survey;
    this.folder = folder;
    formats = survey.formats();
  }

  String text() {
    add(
        "# A first pipeline, from "
            + survey.files()
            + " sample file(s). flatbed plugins NAME lists a step's options.",
        "");
    add(
        "name: "
            + quoted(pipelineName()).replace("${", "$${")
            + " # The database knows what the feed has loaded by this.",
        "");
    add(
        "files:",
        "  path: " + quoted(glob()).replace("${", "$${"),
        "  # archive: archive/   # Moves each file there once it has loaded.",
        "");
    source();
    if (formats.dates() != null || formats.decimal() != null) {
      add("formats: # The samples' values can be read in no other way.");
      Optional.ofNullable(formats.dates())
          .ifPresent(
              order ->
                  add(
                      "  dates: "
                          + (order == Formats.DateOrder.DAY_FIRST ? "day-first" : "month-first")));
      Optional.ofNullable(formats.decimal()).ifPresent(mark -> add("  decimal: \"" + mark + "\""));
      add("");
    }
    add(
        "steps:",
        "  - map-headers:",
        "      columns: # Give required: true to those that must never be empty.");
    survey.columns().forEach(this::column);
    add(
        "",
        "sinks:",
        "  # With no connection named, this is the embedded database in .flatbed/.",
        "  - table: {name: " + table() + ", create: true}");
    return String.join("\n", lines) + "\n";
  }

  private void source() {
    add("source:", survey.isOfWorkbooks() ? "  excel:" : "  csv:");
    if (survey.isOfWorkbooks()) {
      add("    # The first visible sheet is read; sheet chooses another.");
    } else {
      delimiterAndEncoding();
    }
    if (survey.hasTotals()) {
      add("    totals: skip # Leaves out rows of totals, as the samples have.");
    }
    survey.badRows().forEach(row -> add("    # Will be rejected: " + plain(row)));
    if (survey.hasLabelRows()) {
      add("    # label-rows: skip   # Leaves out units, and second or repeated headers.");
    }
    add("");
  }

  private void delimiterAndEncoding() {
    String delimiter = survey.delimiters().iterator().next();
    add(
        survey.delimiters().size() == 1 && !delimiter.isEmpty()
            ? "    delimiter: "
                + (delimiter.equals("\t") ? "tab" : quoted(delimiter))
                + " # Without this line, it is found in each file."
            : "    # The delimiter is found in each file.");
    add("    encoding: " + options.encoding());
  }

  private void column(ColumnSurvey column) {
    Type type = column.type(formats);
    String remarks =
        Stream.of(
                column.remark(formats),
                column.fileCount() < survey.files()
                    ? "in " + column.fileCount() + " of the samples"
                    : "")
            .filter(remark -> !remark.isEmpty())
            .collect(joining("; "));
    add(
        "        "
            + name(column)
            + ": "
            + type
            + (remarks.isEmpty() ? "" : " # " + plain(remarks)));
    formerName(column)
        .ifPresent(
            former ->
                add(
                    "        # If "
                        + name(column)
                        + " is "
                        + name(former)
                        + " renamed, write this in place of both:",
                    "        # "
                        + name(former)
                        + ": {type: \""
                        + (type.equals(former.type(formats)) ? type : Type.TEXT)
                        + "\", aliases: ["
                        + quoted(column.header())
                        + "]}"));
  }

  /**
   * An earlier column that never comes with this one, and has a like name or stood in its place.
   */
  private Optional<ColumnSurvey> formerName(ColumnSurvey column) {
    List<ColumnSurvey> gone =
        survey.columns().stream()
            .filter(other -> other.firstFile() < column.firstFile() && !other.everMeets(column))
            .toList();
    String key = Names.key(column.header());
    Optional<String> nearest =
        Spelling.nearest(key, gone.stream().map(other -> Names.key(other.header())).toList());
    return gone.stream()
        .filter(
            other ->
                Names.key(other.header()).startsWith(key)
                    || key.startsWith(Names.key(other.header())))
        .findFirst()
        .or(
            () ->
                gone.stream()
                    .filter(other -> nearest.equals(Optional.of(Names.key(other.header()))))
                    .findFirst())
        .or(
            () ->
                gone.stream()
                    .filter(
                        other ->
                            other.position() == column.position()
                                && other.whyText().equals(column.whyText())
                                && other.type(formats).kind() == column.type(formats).kind())
                    .findFirst());
  }

  private String glob() {
    Path first = options.sample().get(0);
    String extension = first.getFileName().toString().replaceFirst("^[^.]*(.*\\.)?(?=\\w)", "");
    boolean alike =
        options.sample().stream().allMatch(file -> file.toString().endsWith("." + extension));
    Path parent = requireNonNull(first.getParent());
    return (parent.startsWith(folder) ? folder.relativize(parent) : parent)
            .resolve("x")
            .toString()
            .replace(File.separatorChar, '/')
            .replaceFirst("x$", "")
        + (alike ? "*." + extension : "*");
  }

  /**
   * The name that it would have by default, if it is saved under that of its output or first
   * sample.
   */
  private String pipelineName() {
    String file =
        requireNonNullElse(options.output(), options.sample().get(0)).getFileName().toString();
    return Objects.toString(folder.getFileName(), "") + "/" + file.replaceFirst("\\.[^.]*$", "");
  }

  private String table() {
    String word =
        requireNonNullElse(options.output(), options.sample().get(0))
            .getFileName()
            .toString()
            .toLowerCase(Locale.ROOT)
            .replaceFirst("(?s)^[^a-z.]*([a-z]*).*", "$1");
    return word.isEmpty() ? "feed_rows" : word + "_rows";
  }

  /** The header in lower case with underscores, if that still matches it. */
  private static String name(ColumnSurvey column) {
    String plain =
        column
            .header()
            .toLowerCase(Locale.ROOT)
            .replaceAll("[\\h\\s_./-]+", "_")
            .replaceAll("^_|_$", "");
    return plain.matches("\\p{L}[\\p{L}\\d_]*")
            && Names.key(plain).equals(Names.key(column.header()))
        ? plain
        : quoted(column.header());
  }

  private static String quoted(String text) {
    return "'" + plain(text).replace("'", "''") + "'";
  }

  private static String plain(String text) {
    return text.replaceAll("[\\s\\p{Zl}\\p{Zp}]", " ").replaceAll("[\\p{Cc}\\p{Cf}]", "");
  }

  private void add(String... more) {
    lines.addAll(List.of(more));
  }
}
