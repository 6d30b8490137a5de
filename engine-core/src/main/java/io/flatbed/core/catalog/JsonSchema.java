package io.flatbed.core.catalog;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.flatbed.api.Notifier;
import io.flatbed.api.Option;
import io.flatbed.api.Question;
import io.flatbed.api.Sink;
import io.flatbed.api.store.Codec;
import io.flatbed.api.store.Store;
import io.flatbed.core.config.Event;
import io.flatbed.core.config.FilesOptions;
import io.flatbed.core.config.OptionSpec;
import io.flatbed.core.config.PartOptions;
import io.flatbed.core.config.ProjectFile;
import io.flatbed.core.config.Timing;
import io.flatbed.core.plugin.InstalledStep;
import io.flatbed.engine.ConsoleOptions;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The JSON Schema of a pipeline, from the same declarations that bind it. */
final class JsonSchema {
  private final ObjectNode root =
      object()
          .put("$schema", "http://json-schema.org/draft-07/schema#")
          .put("title", "Flatbed pipeline");
  private final ObjectNode definitions = object();

  private final List<InstalledStep> steps;

  private JsonSchema(List<InstalledStep> steps) {
    this.steps = steps;
  }

  static String of(List<InstalledStep> steps) {
    return new JsonSchema(steps).pipeline().toPrettyString();
  }

  private ObjectNode pipeline() {
    root.put("type", "object").put("additionalProperties", false);
    // A project's defaults may give a pipeline its source.
    root.putArray("anyOf")
        .add(requiring("sinks"))
        .add(requiring("parts"))
        .add(requiring("run"))
        .add(requiring("todo"))
        .add(requiring("pipelines"));
    ObjectNode sections = root.putObject("properties");
    sections.set("name", value(String.class));
    Reference.SECTIONS.forEach(
        section -> sections.set(section.getKey(), value(section.getValue())));
    for (Map.Entry<String, List<Class<?>>> section : Reference.STEP_SECTIONS) {
      definitions.set(
          section.getKey(), oneOrMany(step(Reference.offering(section.getValue(), steps))));
      sections.set(section.getKey(), reference(section.getKey()));
    }
    sections.set("parts", oneOrMany(part()));
    sections.set(
        "connections",
        named(
            anyOf(
                Stream.concat(
                        Reference.connections(steps).stream(),
                        Reference.offering(List.of(Store.Connector.class), steps).stream()
                            .map(InstalledStep::type))
                    .map(this::value)
                    .toArray(JsonNode[]::new))));
    sections.set("run", reference("notify"));
    sections.set(
        "todo",
        oneOrMany(value(String.class))
            .put(
                "description",
                "What is left to do. Until that is gone, the pipeline does not run."));
    sections.set(
        "if",
        value(String.class)
            .put(
                "description", "A condition over the values, which says whether a delivery runs."));
    sections.set(
        "values",
        named(
            anyOf(
                Stream.concat(
                        Stream.of(String.class),
                        Reference.offering(List.of(Question.class), steps).stream()
                            .map(InstalledStep::type))
                    .map(this::value)
                    .toArray(JsonNode[]::new))));
    addOptions(Timing.class, sections);
    addProject(sections);
    return root.set("definitions", definitions);
  }

  /** One schema serves a pipeline and a flatbed.yaml, so that an editor needs one setting. */
  private void addProject(ObjectNode sections) {
    ObjectNode defaults = object().put("type", "object").put("additionalProperties", false);
    ProjectFile.DEFAULTS.forEach(
        key -> defaults.withObjectProperty("properties").set(key, sections.get(key)));
    ObjectNode environment = object().put("type", "object").put("additionalProperties", false);
    environment.withObjectProperty("properties").set("vars", named(value(String.class)));
    environment
        .withObjectProperty("properties")
        .set("connections", anyOf(value(String.class), sections.get("connections")));
    sections.set("defaults", defaults);
    sections.set("environments", named(anyOf(environment, object().put("type", "null"))));
    sections.set("console", value(ConsoleOptions.class));
    addOptions(ProjectFile.Options.class, sections);
  }

  private void addOptions(Class<?> record, ObjectNode properties) {
    OptionSpec.written(record)
        .forEach(
            option ->
                properties.set(
                    option.name(), value(option.type()).put("description", option.doc())));
  }

  private JsonNode part() {
    ObjectNode part =
        requiring("source", "sinks").put("type", "object").put("additionalProperties", false);
    ObjectNode keys = part.putObject("properties");
    OptionSpec.written(PartOptions.class)
        .forEach(
            option ->
                keys.set(option.name(), value(option.type()).put("description", option.doc())));
    Stream.of("source", "steps", "sinks").forEach(section -> keys.set(section, reference(section)));
    return part;
  }

  private static ObjectNode requiring(String... keys) {
    ObjectNode rule = object();
    Stream.of(keys).forEach(rule.putArray("required")::add);
    return rule;
  }

  private static ObjectNode reference(String definition) {
    return anyOf(object().put("$ref", "#/definitions/" + definition));
  }

  /** A step is a bare word, or its name with its options. */
  private JsonNode step(List<InstalledStep> steps) {
    ObjectNode word = object();
    ArrayNode words = word.putArray("enum");
    ObjectNode keyed =
        object().put("type", "object").put("additionalProperties", false).put("maxProperties", 1);
    ObjectNode named = keyed.putObject("properties");
    for (InstalledStep step : steps) {
      words.add(step.name());
      named.set(
          step.name(),
          anyOf(value(step.type()), object().put("type", "null")).put("description", step.doc()));
    }
    return anyOf(word, keyed);
  }

  private ObjectNode value(Type type) {
    Class<?> raw = OptionSpec.raw(type);
    if (raw == List.class) {
      return oneOrMany(value(OptionSpec.element(type)));
    } else if (raw == Map.class) {
      return named(value(OptionSpec.element(type)));
    } else if (OptionSpec.hasOptions(raw)) {
      if (!definitions.has(raw.getName())) {
        definitions.putNull(raw.getName());
        definitions.set(raw.getName(), record(raw));
      }
      return reference(raw.getName());
    }
    ObjectNode scalar = object();
    if (!raw.isEnum() && raw != boolean.class) {
      // Flatbed keeps any scalar as typed, whatever an editor's YAML makes of it.
      scalar.putArray("type").add("string").add("number").add("boolean").add("null");
      return scalar;
    }
    ArrayNode choices = scalar.putArray("enum");
    if (raw.isEnum()) {
      OptionSpec.choices(raw).forEach(choices::add);
    } else {
      choices.add(true).add(false);
    }
    return anyOf(scalar, object().put("type", "string").put("pattern", "\\$\\{"));
  }

  private JsonNode record(Class<?> type) {
    ObjectNode keyed = object().put("type", "object").put("additionalProperties", false);
    ObjectNode properties = keyed.putObject("properties");
    List<JsonNode> forms = new ArrayList<>(List.of(keyed));
    for (OptionSpec option : OptionSpec.written(type)) {
      if (option.form() == Option.Form.INLINE) {
        return value(option.type());
      }
      properties.set(option.name(), value(option.type()).put("description", option.doc()));
      if (option.isRequired()) {
        keyed.withArrayProperty("required").add(option.name());
      }
      if (option.form() == Option.Form.SHORTHAND) {
        forms.add(value(option.type()));
      }
    }
    if (type == FilesOptions.class) {
      addAsOptions(Codec.Decryption.class, properties);
    }
    if (Sink.class.isAssignableFrom(type)) {
      addAsOptions(Codec.Encryption.class, properties);
      properties.putIfAbsent(
          "when",
          value(String.class)
              .put("description", "A condition that its rows must meet, or otherwise."));
      properties.putIfAbsent(
          "steps", reference("steps").put("description", "Steps for this sink alone."));
    }
    if (Notifier.class.isAssignableFrom(type)) {
      properties.set(
          "when", oneOrMany(value(Event.class)).put("description", "The outcomes to tell of."));
    }
    return anyOf(forms.toArray(JsonNode[]::new));
  }

  private void addAsOptions(Class<?> point, ObjectNode properties) {
    for (InstalledStep step : Reference.offering(List.of(point), steps)) {
      properties.putIfAbsent(step.name(), value(step.type()).put("description", step.doc()));
    }
  }

  private static ObjectNode oneOrMany(JsonNode item) {
    return anyOf(object().put("type", "array").set("items", item), item);
  }

  private static ObjectNode named(JsonNode value) {
    return object().put("type", "object").set("additionalProperties", value);
  }

  private static ObjectNode anyOf(JsonNode... forms) {
    ObjectNode choice = object();
    choice.putArray("anyOf").addAll(List.of(forms));
    return choice;
  }

  private static ObjectNode object() {
    return JsonNodeFactory.instance.objectNode();
  }
}
