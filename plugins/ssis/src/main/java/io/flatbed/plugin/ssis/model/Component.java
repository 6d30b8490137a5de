package io.flatbed.plugin.ssis.model;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A source, a transformation or a destination.
 *
 * @param title its kind, as people call it
 * @param connections how it refers to them
 */
public record Component(
    String id,
    String name,
    Kind kind,
    String title,
    Settings settings,
    List<String> connections,
    List<Port> inputs,
    List<Port> outputs) {

  /** The kinds that are told apart. */
  public enum Kind {
    FLAT_FILE_SOURCE,
    EXCEL_SOURCE,
    DATABASE_SOURCE,
    FLAT_FILE_DESTINATION,
    EXCEL_DESTINATION,
    DATABASE_DESTINATION,
    DERIVED_COLUMN,
    DATA_CONVERSION,
    COPY_COLUMN,
    CHARACTER_MAP,
    CONDITIONAL_SPLIT,
    MULTICAST,
    LOOKUP,
    CACHE,
    SORT,
    AGGREGATE,
    UNPIVOT,
    ROW_COUNT,
    UNION_ALL,
    MERGE,
    MERGE_JOIN,
    SLOWLY_CHANGING_DIMENSION,
    COMMAND,
    SCRIPT,
    OTHER;

    public boolean isDestination() {
      return this == FLAT_FILE_DESTINATION
          || this == EXCEL_DESTINATION
          || this == DATABASE_DESTINATION;
    }
  }

  /**
   * An input or an output.
   *
   * @param externals the columns of the file or the table
   */
  public record Port(
      String id, String name, Settings settings, List<Column> columns, List<Column> externals) {
    public boolean isError() {
      return settings.isSet("isErrorOut");
    }

    /** Whether its rows keep the columns that came in. */
    public boolean isSynchronous() {
      return !settings.text("synchronousInputId").matches("0?");
    }

    public Optional<Column> externalOf(Column column) {
      return externals.stream()
          .filter(
              external -> external.id().equals(column.settings().text("externalMetadataColumnId")))
          .findFirst();
    }
  }

  /**
   * A column of a port.
   *
   * @param lineage the same from the output that makes it to each input that uses it
   */
  public record Column(String id, String lineage, String name, DataType type, Settings settings) {
    /** The column that a property refers to. */
    public String reference(String property) {
      return settings.text(property).strip().replaceFirst("(?s)^#\\{(.*)}$", "$1");
    }

    /** Whether the component changes it in place. */
    public boolean isReplaced() {
      return settings.text("usageType").equals("readWrite");
    }

    public boolean ignoresErrors() {
      return settings.text("errorRowDisposition").equals("IgnoreFailure");
    }

    public boolean ignoresTruncation() {
      return settings.text("truncationRowDisposition").equals("IgnoreFailure");
    }
  }

  /** The outputs but for that of errors. */
  public List<Port> results() {
    return outputs.stream().filter(output -> !output.isError()).toList();
  }

  /** Whether some error sends a row to the error output. */
  public boolean redirects() {
    return Stream.concat(inputs.stream(), outputs.stream())
        .flatMap(
            port ->
                Stream.concat(
                    Stream.of(port.settings()), port.columns().stream().map(Column::settings)))
        .anyMatch(
            given ->
                given.text("errorRowDisposition").equals("RedirectRow")
                    || given.text("truncationRowDisposition").equals("RedirectRow"));
  }
}
