package io.flatbed.plugin.ssis.read;

import io.flatbed.plugin.ssis.model.Component;
import io.flatbed.plugin.ssis.model.Component.Column;
import io.flatbed.plugin.ssis.model.Component.Kind;
import io.flatbed.plugin.ssis.model.Component.Port;
import io.flatbed.plugin.ssis.model.DataFlow;
import io.flatbed.plugin.ssis.model.DataType;
import io.flatbed.plugin.ssis.model.Settings;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Reads a data flow. */
final class FlowReader {
  /** Each kind's names in a class, and its title in the contact line of older formats. */
  private static final Map<Kind, String> NAMES =
      new EnumMap<>(
          Map.ofEntries(
              Map.entry(Kind.FLAT_FILE_SOURCE, "FlatFileSource"),
              Map.entry(Kind.EXCEL_SOURCE, "ExcelSource"),
              Map.entry(Kind.DATABASE_SOURCE, "OLEDBSource|DataReaderSourceAdapter"),
              Map.entry(Kind.FLAT_FILE_DESTINATION, "FlatFileDestination"),
              Map.entry(Kind.EXCEL_DESTINATION, "ExcelDestination"),
              Map.entry(Kind.DATABASE_DESTINATION, "(OLEDB|SQLServer|ADONET)Destination"),
              Map.entry(Kind.DERIVED_COLUMN, "DerivedColumn"),
              Map.entry(Kind.DATA_CONVERSION, "DataConver(t|sion)"),
              Map.entry(Kind.COPY_COLUMN, "Copy(Map|Column)"),
              Map.entry(Kind.CHARACTER_MAP, "CharacterMap"),
              Map.entry(Kind.CONDITIONAL_SPLIT, "ConditionalSplit"),
              Map.entry(Kind.MULTICAST, "Multicast"),
              Map.entry(Kind.LOOKUP, "Lookup"),
              Map.entry(Kind.CACHE, "Cache(Transform)?"),
              Map.entry(Kind.SORT, "Sort"),
              Map.entry(Kind.AGGREGATE, "Aggregate"),
              Map.entry(Kind.UNPIVOT, "Unpivot"),
              Map.entry(Kind.ROW_COUNT, "RowCount"),
              Map.entry(Kind.UNION_ALL, "UnionAll"),
              Map.entry(Kind.MERGE, "Merge"),
              Map.entry(Kind.MERGE_JOIN, "MergeJoin"),
              Map.entry(Kind.SLOWLY_CHANGING_DIMENSION, "SCD|SlowlyChangingDimension"),
              Map.entry(Kind.COMMAND, "OLEDBCommand"),
              Map.entry(Kind.SCRIPT, "ScriptComponent(Host)?")));

  /** Where the contact line is translated, a property that one kind alone has still tells it. */
  private static final Map<String, String> TELLING_PROPERTIES =
      Map.ofEntries(
          Map.entry("RetainNulls", "FlatFileSource"),
          Map.entry("Overwrite", "FlatFileDestination"),
          Map.entry("FastLoadOptions", "OLEDBDestination"),
          Map.entry("SqlCommandVariable", "OLEDBSource"),
          Map.entry("SqlCommandParam", "Lookup"),
          Map.entry("EliminateDuplicates", "Sort"),
          Map.entry("CountDistinctScale", "Aggregate"),
          Map.entry("NumKeyColumns", "MergeJoin"),
          Map.entry("EvaluationOrder", "ConditionalSplit"),
          Map.entry("SourceInputColumnLineageID", "DataConversion"),
          Map.entry("MapFlags", "CharacterMap"),
          Map.entry("DestinationColumn", "Unpivot"),
          Map.entry("FriendlyExpression", "DerivedColumn"));

  private FlowReader() {}

  /** Takes the expressions of components out of those of their task. */
  static DataFlow read(List<Tag> data, Map<String, String> expressions) {
    List<Tag> flows = data.stream().filter(tag -> tag.name().equals("pipeline")).toList();
    return new DataFlow(
        flows.stream()
            .flatMap(flow -> flow.all("component").stream())
            .map(component -> component(component, expressions))
            .toList(),
        flows.stream()
            .flatMap(flow -> flow.all("path").stream())
            .map(path -> new DataFlow.Link(path.attribute("startId"), path.attribute("endId")))
            .toList());
  }

  private static Component component(Tag tag, Map<String, String> expressions) {
    Settings settings = tag.settings();
    String name = tag.attribute("name");
    for (String property : settings.stored().keySet()) {
      String expression = expressions.remove("[" + name + "].[" + property + "]");
      if (expression != null) {
        settings.expressions().put(property, expression);
      }
    }
    List<Port> inputs = ports(tag, "input");
    List<Port> outputs = ports(tag, "output");
    // Kinds that have no properties of their own are told by those of their ports.
    String type =
        typeOf(
            settings,
            tag.all("property").isEmpty()
                ? Stream.concat(inputs.stream(), outputs.stream()).toList()
                : List.of());
    Kind kind = kindOf(type);
    return new Component(
        idOf(tag),
        name,
        kind,
        kind == Kind.SCRIPT ? "Script Component" : spaced(type),
        settings,
        tag.all("connection").stream()
            .flatMap(
                connection ->
                    Stream.of(
                        connection.attribute("connectionManagerRefId"),
                        connection.attribute("connectionManagerID")))
            .filter(reference -> !reference.isEmpty())
            .toList(),
        inputs,
        outputs);
  }

  private static String typeOf(Settings settings, List<Port> ports) {
    String user = settings.text("UserComponentTypeName");
    String type = user.isEmpty() ? settings.text("componentClassID") : user;
    if (!type.startsWith("{")) {
      String word =
          type.replaceFirst("(?s),.*", "").replaceFirst("\\.\\d+$", "").replaceFirst(".*\\.", "");
      // A vendor's part may bear the name of one of Microsoft's.
      return type.matches("(?s)(Microsoft|DTS).*") || kindOf(word) == Kind.OTHER
          ? word
          : "ThirdParty" + word;
    }
    String title = settings.text("contactInfo").replaceFirst("(?s);.*", "").replace(" ", "");
    if (kindOf(title) != Kind.OTHER) {
      return title;
    }
    List<Settings> all = new ArrayList<>(List.of(settings));
    ports.forEach(port -> all.add(port.settings()));
    ports.forEach(port -> port.columns().forEach(column -> all.add(column.settings())));
    return all.stream()
        .flatMap(
            given ->
                given.stored().keySet().stream().filter(TELLING_PROPERTIES::containsKey).sorted())
        .map(TELLING_PROPERTIES::get)
        .findFirst()
        .orElse(title.isEmpty() ? type : title);
  }

  private static Kind kindOf(String type) {
    return NAMES.entrySet().stream()
        .filter(entry -> type.matches("(?i)" + entry.getValue()))
        .map(Map.Entry::getKey)
        .findFirst()
        .orElse(Kind.OTHER);
  }

  private static List<Port> ports(Tag component, String side) {
    return component.all(side).stream()
        .map(
            port ->
                new Port(
                    idOf(port),
                    port.attribute("name"),
                    port.settings(),
                    columns(port, side + "Column"),
                    columns(port, "externalMetadataColumn")))
        .toList();
  }

  private static List<Column> columns(Tag port, String name) {
    return port.all(name).stream().map(FlowReader::column).toList();
  }

  private static Column column(Tag tag) {
    Settings settings = tag.settings();
    return new Column(
        idOf(tag),
        settings.text("lineageId"),
        tag.attribute("name"),
        DataType.named(
            settings.text("dataType"),
            settings.number("length"),
            settings.number("precision"),
            settings.number("scale")),
        settings);
  }

  private static String idOf(Tag tag) {
    return tag.attribute("refId").isEmpty() ? tag.attribute("id") : tag.attribute("refId");
  }

  /** {@code OLEDBSource} as {@code OLE DB Source}. */
  static String spaced(String type) {
    return type.replaceAll("(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", " ")
        .replace("OLEDB", "OLE DB")
        .replace("Un Pivot", "Unpivot")
        .replace("SCD", "Slowly Changing Dimension")
        .replaceFirst("Convert$", "Conversion");
  }
}
