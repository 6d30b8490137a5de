package io.flatbed.plugin.init;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.flatbed.api.data.Names;
import io.flatbed.api.data.Type;
import io.flatbed.api.option.Formats;
import io.flatbed.api.problem.Spelling;
import io.flatbed.plugin.init.spi.YamlWriter;
import java.io.File;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Writes a survey as a pipeline, with comments on what an operator should look at. */
final class PipelineDraft {
  private final Init options;
  private final Survey survey;
  private final Path folder;
  private final Formats formats;

  PipelineDraft(Init options, Survey survey, Path folder) {
    this.options = options;
    this.survey = survey;
    this.folder = folder;
    formats = survey.formats();
  }

  String text() {
    YamlWriter yaml =
        new YamlWriter()
            .comment(
                "A first pipeline, from "
                    + survey.files()
                    + " sample file(s). flatbed plugins NAME lists a step's options.")
            .gap()
            .entry(
                "name",
                literal(pipelineName()),
                "The database knows what the feed has loaded by this.")
            .gap()
            .section("files", files())
            .gap()
            .section(
                "source",
                new YamlWriter().section(survey.isOfWorkbooks() ? "excel" : "csv", source()))
            .gap();
    if (formats.dates() != null || formats.decimal() != null) {
      yaml.section("formats", "The samples' values can be read in no other way.", formats()).gap();
    }
    return yaml.section("steps", steps()).gap().section("sinks", sinks()).text();
  }

  private YamlWriter files() {
    return new YamlWriter()
        .entry("path", literal(glob()))
        .suggestion(
            new YamlWriter()
                .entry("archive", "archive/", "Moves each file there once it has loaded."));
  }

  private YamlWriter source() {
    YamlWriter source = new YamlWriter();
    if (survey.isOfWorkbooks()) {
      source.comment("The first visible sheet is read; sheet chooses another.");
    } else {
      String delimiter = survey.delimiters().iterator().next();
      if (survey.delimiters().size() == 1 && !delimiter.isEmpty()) {
        source.entry(
            "delimiter",
            delimiter.equals("\t") ? "tab" : delimiter,
            "Without this line, it is found in each file.");
      } else {
        source.comment("The delimiter is found in each file.");
      }
      source.entry("encoding", options.encoding().name());
    }
    if (survey.hasTotals()) {
      source.entry("totals", "skip", "Leaves out rows of totals, as the samples have.");
    }
    survey.badRows().forEach(row -> source.comment("Will be rejected: " + row));
    if (survey.hasLabelRows()) {
      source.suggestion(
          new YamlWriter()
              .entry("label-rows", "skip", "Leaves out units, and second or repeated headers."));
    }
    return source;
  }

  private YamlWriter formats() {
    YamlWriter section = new YamlWriter();
    if (formats.dates() != null) {
      section.entry(
          "dates", formats.dates() == Formats.DateOrder.DAY_FIRST ? "day-first" : "month-first");
    }
    if (formats.decimal() != null) {
      section.entry("decimal", formats.decimal());
    }
    return section;
  }

  private YamlWriter steps() {
    YamlWriter columns = new YamlWriter();
    Set<ColumnSurvey> renamed = new HashSet<>();
    survey.columns().forEach(column -> addColumn(column, columns, renamed));
    YamlWriter step =
        new YamlWriter()
            .section("columns", "Give required: true to those that must never be empty.", columns);
    return new YamlWriter().item(new YamlWriter().section("map-headers", step));
  }

  private YamlWriter sinks() {
    return new YamlWriter()
        .comment("With no connection named, this is the embedded database in .flatbed/.")
        .item(new YamlWriter().entry("table", pair("name", table(), "create", true)));
  }

  private void addColumn(ColumnSurvey column, YamlWriter columns, Set<ColumnSurvey> renamed) {
    Type type = column.type(formats);
    String remarks =
        Stream.of(
                column.remark(formats),
                column.fileCount() < survey.files()
                    ? "in " + column.fileCount() + " of the samples"
                    : "")
            .filter(remark -> !remark.isEmpty())
            .collect(joining("; "));
    columns.entry(name(column), type.toString(), remarks);
    Optional<ColumnSurvey> former = formerName(column, renamed);
    if (former.isPresent()) {
      renamed.add(former.get());
      Type shared = type.equals(former.get().type(formats)) ? type : Type.TEXT;
      columns
          .comment(
              "If "
                  + name(column)
                  + " is "
                  + name(former.get())
                  + " renamed, write this in place of both:")
          .suggestion(
              new YamlWriter()
                  .entry(
                      name(former.get()),
                      pair(
                          "type",
                          shared.toString(),
                          "aliases",
                          List.of(literal(visible(column.header()))))));
    }
  }

  /**
   * An earlier column that never comes with this one, and has a like name or stood in its place.
   */
  private Optional<ColumnSurvey> formerName(ColumnSurvey column, Set<ColumnSurvey> renamed) {
    List<ColumnSurvey> gone =
        survey.columns().stream()
            .filter(other -> other.firstFile() < column.firstFile() && !other.everMeets(column))
            .filter(other -> !renamed.contains(other))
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
        : visible(column.header());
  }

  /** Headers match whatever invisible characters they have. */
  private static String visible(String header) {
    return header.replaceAll("[\\s\\p{Zl}\\p{Zp}]", " ").replaceAll("[\\p{Cc}\\p{Cf}]", "");
  }

  /** A value in which nothing is a placeholder. */
  private static String literal(String text) {
    return text.replace("${", "$${");
  }

  private static Map<String, Object> pair(
      String firstKey, Object first, String secondKey, Object second) {
    Map<String, Object> inOrder = new LinkedHashMap<>();
    inOrder.put(firstKey, first);
    inOrder.put(secondKey, second);
    return inOrder;
  }
}
