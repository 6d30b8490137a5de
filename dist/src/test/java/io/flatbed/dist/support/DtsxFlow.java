package io.flatbed.dist.support;

import static io.flatbed.dist.support.Dtsx.escaped;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Writes a data flow for a {@link Dtsx}. A column is given as {@code name:type}, with a type such
 * as {@code i4}, {@code wstr 50} or {@code numeric 10 2}; then perhaps {@code ;} and properties as
 * {@code Name=value}. In those, {@code {name}} stands for an incoming column.
 */
public final class DtsxFlow {
  private static final Pattern COLUMN = Pattern.compile("\\{([\\w ]+)}");

  private final String name;
  private final List<String> components = new ArrayList<>();
  private final List<String> paths = new ArrayList<>();

  public DtsxFlow(String name) {
    this.name = name;
  }

  /** The rows of one output, with the lineage of each of their columns. */
  public record Rows(String output, Map<String, String> lineages) {}

  /** One component, as it is put together. */
  public final class Part {
    private final String id;
    private final String kind;
    private final StringBuilder xml = new StringBuilder();
    private final StringBuilder inputs = new StringBuilder();
    private final StringBuilder outputs = new StringBuilder();
    private final Map<String, String> incoming = new HashMap<>();
    private final int place = components.size();
    private int ports;

    private Part(String kind, String connection, String... properties) {
      this.kind = kind;
      id = kind + place;
      components.add("");
      xml.append(properties(List.of(properties)))
          .append("<connections><connection connectionManagerID='")
          .append(connection)
          .append("'/></connections>");
    }

    /**
     * Each column is {@code name}, or {@code name:type of the external column}. A name after {@code
     * >} is that one's.
     */
    public Part input(Rows rows, String attributes, String... columns) {
      String port = id + ".Inputs[" + ports++ + "]";
      paths.add("<path startId='%s' endId='%s'/>".formatted(rows.output, port));
      incoming.putAll(rows.lineages);
      StringBuilder own = new StringBuilder();
      StringBuilder externals = new StringBuilder();
      for (String column : columns) {
        String from = column.replaceFirst("(?s)[:;>].*", "");
        String to = column.replaceFirst("(?s)[:;].*", "").replaceFirst(".*>", "");
        own.append(
            "<inputColumn refId='%s.Columns[%s]' lineageId='%s' externalMetadataColumnId='%1$s%s' usageType='%s'>%s</inputColumn>"
                .formatted(
                    port,
                    from,
                    rows.lineages.get(from),
                    to,
                    column.contains("Expression=") ? "readWrite" : "readOnly",
                    propertiesOf(column)));
        externals.append(
            "<externalMetadataColumn refId='%s%s' name='%2$s' %s/>"
                .formatted(port, to, typeOf(column)));
      }
      inputs.append(
          "<input refId='%s' %s><inputColumns>%s</inputColumns><externalMetadataColumns>%s</externalMetadataColumns></input>"
              .formatted(port, attributes, own, externals));
      return write();
    }

    /** An output that keeps the incoming columns, and adds some. */
    public Rows adds(String attributes, List<String> properties, String... columns) {
      return output(
          "synchronousInputId='in' " + attributes, properties, new HashMap<>(incoming), columns);
    }

    public Rows adds(String... columns) {
      return adds("", List.of(), columns);
    }

    /** An output with only these columns. */
    public Rows gives(String... columns) {
      return output("", List.of(), new HashMap<>(), columns);
    }

    private Rows output(
        String attributes,
        List<String> properties,
        Map<String, String> lineages,
        String... columns) {
      String port = id + ".Outputs[" + (columns.length == 0 ? ports++ : "out") + "]";
      StringBuilder own = new StringBuilder();
      StringBuilder externals = new StringBuilder();
      for (String column : columns) {
        String columnName = column.replaceFirst("(?s)[:;].*", "");
        lineages.put(columnName, port + ".Columns[" + columnName + "]");
        externals.append(
            "<externalMetadataColumn refId='%s' name='%s' %s/>"
                .formatted(port + columnName, columnName, typeOf(column)));
        own.append(
            "<outputColumn refId='%s' lineageId='%1$s' name='%s' %s>%s</outputColumn>"
                .formatted(
                    lineages.get(columnName), columnName, typeOf(column), propertiesOf(column)));
      }
      outputs.append(
          "<output refId='%s' name='%s' %s>%s<outputColumns>%s</outputColumns>%s</output>"
              .formatted(
                  port, "Output " + ports, attributes, properties(properties), own, externals));
      write();
      return new Rows(port, lineages);
    }

    private Part write() {
      components.set(
          place,
          "<component refId='%s' name='%1$s' componentClassID='Microsoft.%s'>%s<inputs>%s</inputs><outputs>%s</outputs></component>"
              .formatted(id, kind, xml, inputs, outputs));
      return this;
    }

    /** What follows the type's numbers is further attributes. */
    private String typeOf(String column) {
      Matcher type =
          Pattern.compile("[^:;]*:(\\w+)(?: (\\d+))?(?: (\\d+))?([^;]*)").matcher(column);
      return type.lookingAt()
          ? "dataType='%s' length='%s' precision='%2$s' scale='%s' %s"
              .formatted(
                  type.group(1),
                  requireNonNullElse(type.group(2), "0"),
                  requireNonNullElse(type.group(3), "0"),
                  type.group(4))
          : "";
    }

    private String propertiesOf(String column) {
      return properties(Stream.of(column.split(";")).skip(1).toList());
    }

    /**
     * {@code @name} is a column of this component's own output, and {@code ~1.name} one of its
     * second input.
     */
    private String properties(List<String> properties) {
      return properties.stream()
          .map(property -> property.split("=", 2))
          .map(
              pair ->
                  "<property name='%s'>%s</property>"
                      .formatted(
                          pair[0],
                          escaped(
                              COLUMN
                                  .matcher(
                                      pair[1]
                                          .replaceFirst(
                                              "^@(\\w+)$", "#{" + id + ".Outputs[out].Columns[$1]}")
                                          .replaceFirst(
                                              "^~(\\d)\\.(\\w+)$",
                                              "#{" + id + ".Inputs[$1].Columns[$2]}"))
                                  .replaceAll(
                                      found ->
                                          incoming.containsKey(found.group(1))
                                              ? "#{" + incoming.get(found.group(1)) + "}"
                                              : found.group()))))
          .collect(joining("", "<properties>", "</properties>"));
    }
  }

  public Part part(String kind, String connection, String... properties) {
    return new Part(kind, connection, properties);
  }

  /** A component with no connection and one input. */
  public Part part(String kind, Rows rows, String... columns) {
    return part(kind, "").input(rows, "", columns);
  }

  public Rows read(String connection, String... columns) {
    return part("FlatFileSource", connection, "RetainNulls=false").gives(columns);
  }

  public Rows readWithNulls(String connection, String... columns) {
    return part("FlatFileSource", connection, "RetainNulls=true").gives(columns);
  }

  public Rows query(String sql, String... columns) {
    return part("OLEDBSource", "Db", "AccessMode=2", "OpenRowset=[stale]", "SqlCommand=" + sql)
        .gives(columns);
  }

  /** Gives the whole task so far. */
  public String into(String table, Rows rows, String... columns) {
    part("OLEDBDestination", "Db", "AccessMode=3", "OpenRowset=[dbo].[" + table + "]")
        .input(rows, "", columns);
    return task();
  }

  public String task() {
    return Dtsx.task(
        name,
        "Pipeline",
        "<pipeline><components>%s</components><paths>%s</paths></pipeline>"
            .formatted(String.join("\n", components), String.join("", paths)));
  }
}
