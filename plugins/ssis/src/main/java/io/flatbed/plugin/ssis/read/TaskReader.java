package io.flatbed.plugin.ssis.read;

import io.flatbed.plugin.ssis.model.Settings;
import io.flatbed.plugin.ssis.model.Task;
import io.flatbed.plugin.ssis.model.Task.Binding;
import io.flatbed.plugin.ssis.model.Task.Kind;
import io.flatbed.plugin.ssis.model.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads the control flow. */
final class TaskReader {
  /** Expressions know these properties by other names than the file does. */
  private static final Map<String, String> NAMES_IN_EXPRESSIONS =
      Map.of(
          "Folder",
          "Directory",
          "From",
          "FromLine",
          "To",
          "ToLine",
          "CC",
          "CCLine",
          "BCC",
          "BCCLine");

  private TaskReader() {}

  static Task read(Tag tag, List<Variable> parameters) {
    Settings settings = tag.settings();
    List<Binding> inputs = new ArrayList<>();
    List<Binding> outputs = new ArrayList<>();
    for (Tag data : tag.data()) {
      addDetails(data, settings);
      addBindings(data, inputs, outputs);
    }
    String enumerator = "";
    for (Tag loop : tag.all("ForEachEnumerator")) {
      enumerator = loop.settings().text("CreationName");
      settings.expressions().putAll(loop.settings().expressions());
      loop.data().stream()
          .flatMap(data -> data.children().stream())
          .forEach(property -> addDetails(property, settings));
    }
    tag.all("ForEachVariableMapping")
        .forEach(
            mapping ->
                outputs.add(
                    new Binding(
                        mapping.settings().text("ValueIndex"),
                        mapping.settings().text("VariableName"))));
    String type = tag.name().equals("EventHandler") ? "Sequence" : typeOf(settings);
    Kind kind = kindOf(type, enumerator, tag);
    return new Task(
        settings.has("refId")
            ? settings.text("refId")
            : settings.text("DTSID").toUpperCase(Locale.ROOT),
        settings.text(tag.name().equals("EventHandler") ? "EventName" : "ObjectName"),
        kind,
        titleOf(kind, type, enumerator),
        settings,
        Stream.concat(tag.all("Variable").stream().map(Variables::variable), parameters.stream())
            .toList(),
        inputs,
        outputs,
        tag.all("Executable").stream().map(child -> read(child, List.of())).toList(),
        tag.all("PrecedenceConstraint").stream().map(TaskReader::constraint).toList(),
        tag.all("EventHandler").stream().map(handler -> read(handler, List.of())).toList(),
        FlowReader.read(tag.data(), settings.expressions()));
  }

  private static void addDetails(Tag data, Settings settings) {
    data.attributes()
        .forEach(
            (name, value) ->
                settings
                    .stored()
                    .putIfAbsent(NAMES_IN_EXPRESSIONS.getOrDefault(name, name), value));
    data.children().stream()
        .filter(child -> child.isOpen() && child.children().isEmpty())
        .forEach(child -> settings.stored().putIfAbsent(child.name(), child.text()));
  }

  private static void addBindings(Tag data, List<Binding> inputs, List<Binding> outputs) {
    for (Tag binding : data.all("ParameterBinding")) {
      (binding.attribute("ParameterDirection").matches("Input|") ? inputs : outputs)
          .add(
              new Binding(
                  binding.attribute("ParameterName"), binding.attribute("DtsVariableName")));
    }
    data.all("ResultBinding")
        .forEach(
            binding ->
                outputs.add(
                    new Binding(
                        binding.attribute("ResultName"), binding.attribute("DtsVariableName"))));
    for (Tag assignment : data.all("ParameterAssignment")) {
      assignment.all("ParameterName").forEach(name -> inputs.add(new Binding(name.text(), "")));
    }
    Stream.of("ReadWriteVariables", "StandardOutputVariable", "StandardErrorVariable")
        .flatMap(name -> Pattern.compile(",").splitAsStream(data.attribute(name)))
        .filter(variable -> !variable.isBlank())
        .forEach(variable -> outputs.add(new Binding("", variable.strip())));
  }

  /** The last word of its class, which is spelled in many ways. */
  private static String typeOf(Settings settings) {
    String type =
        settings.text(
            settings.text("ExecutableType").isEmpty() ? "CreationName" : "ExecutableType");
    return type.replaceFirst("(?s),.*", "").replaceFirst("\\.\\d+$", "").replaceFirst(".*[.:]", "");
  }

  private static Kind kindOf(String type, String enumerator, Tag tag) {
    if (tag.data().stream().anyMatch(data -> data.name().equals("pipeline"))) {
      return Kind.DATA_FLOW;
    }
    return switch (type.toUpperCase(Locale.ROOT)) {
      case "PACKAGE", "SEQUENCE" -> Kind.SEQUENCE;
      case "FOREACHLOOP" ->
          enumerator.contains("ForEachFileEnumerator") ? Kind.FILE_LOOP : Kind.OTHER_LOOP;
      case "FORLOOP" -> Kind.OTHER_LOOP;
      case "PIPELINE" -> Kind.DATA_FLOW;
      case "EXECUTESQLTASK" -> Kind.SQL;
      case "FILESYSTEMTASK" -> Kind.FILE_SYSTEM;
      case "SENDMAILTASK" -> Kind.MAIL;
      case "EXECUTEPROCESS" -> Kind.PROCESS;
      case "EXPRESSIONTASK" -> Kind.EXPRESSION;
      case "EXECUTEPACKAGETASK" -> Kind.PACKAGE;
      case "SCRIPTTASK" -> Kind.SCRIPT;
      default -> tag.all("Executable").isEmpty() ? Kind.OTHER : Kind.SEQUENCE;
    };
  }

  private static String titleOf(Kind kind, String type, String enumerator) {
    return switch (kind) {
      case SEQUENCE -> "Container";
      case FILE_LOOP -> "Foreach Loop over files";
      case OTHER_LOOP ->
          enumerator.isEmpty()
              ? "For Loop"
              : "Foreach Loop over " + enumerator.replaceFirst(".*ForEach(\\w+)Enumerator.*", "$1");
      case DATA_FLOW -> "Data Flow Task";
      case SQL -> "Execute SQL Task";
      case PROCESS -> "Execute Process Task";
      default -> FlowReader.spaced(type);
    };
  }

  private static Task.Constraint constraint(Tag tag) {
    Settings settings = tag.settings();
    String from = settings.text("From");
    String to = settings.text("To");
    for (Tag end : tag.all("Executable")) {
      if (end.settings().isSet("IsFrom")) {
        from = end.attribute("IDREF").toUpperCase(Locale.ROOT);
      } else {
        to = end.attribute("IDREF").toUpperCase(Locale.ROOT);
      }
    }
    int evaluation = settings.number("EvalOp", 2);
    Task.Outcome on =
        switch (evaluation == 1 ? 0 : settings.number("Value")) {
          case 1 -> Task.Outcome.FAILURE;
          case 2 -> Task.Outcome.COMPLETION;
          default -> Task.Outcome.SUCCESS;
        };
    return new Task.Constraint(
        from,
        to,
        on,
        evaluation == 2 ? "" : settings.text("Expression"),
        !settings.isSet("LogicalAnd"),
        evaluation == 4);
  }
}
