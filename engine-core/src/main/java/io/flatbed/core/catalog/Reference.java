package io.flatbed.core.catalog;

import static java.util.stream.Collectors.joining;

import io.flatbed.api.Gather;
import io.flatbed.api.Notifier;
import io.flatbed.api.Question;
import io.flatbed.api.Sink;
import io.flatbed.api.Source;
import io.flatbed.api.Transform;
import io.flatbed.api.Validator;
import io.flatbed.api.option.Formats;
import io.flatbed.api.option.Limits;
import io.flatbed.api.option.Named;
import io.flatbed.api.store.Codec;
import io.flatbed.api.store.Store;
import io.flatbed.core.config.FilesOptions;
import io.flatbed.core.config.OptionSpec;
import io.flatbed.core.config.PartOptions;
import io.flatbed.core.config.ProjectFile;
import io.flatbed.core.config.RejectsOptions;
import io.flatbed.core.config.Senders;
import io.flatbed.core.config.Timing;
import io.flatbed.core.plugin.InstalledStep;
import io.flatbed.engine.ConsoleOptions;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The reference page, from the declarations of the sections and steps. */
final class Reference {
  /** The sections of a pipeline that are the engine's own. */
  static final List<Map.Entry<String, Class<?>>> SECTIONS =
      List.of(
          Map.entry("files", FilesOptions.class),
          Map.entry("formats", Formats.class),
          Map.entry("rejects", RejectsOptions.class),
          Map.entry("limits", Limits.class),
          Map.entry("senders", Senders.Options.class));

  /** The sections that list steps, and the extension points that each takes. */
  static final List<Map.Entry<String, List<Class<?>>>> STEP_SECTIONS =
      List.of(
          Map.entry("source", List.of(Source.class)),
              Map.entry("steps", List.of(Transform.class, Validator.class, Gather.class)),
          Map.entry("sinks", List.of(Sink.class)), Map.entry("notify", List.of(Notifier.class)));

  private Reference() {}

  static String of(List<InstalledStep> steps) {
    List<String> parts =
        new ArrayList<>(
            List.of(
                "# Pipeline reference",
                "`flatbed plugins --markdown` writes this page from the installed plugins."));
    parts.addAll(
        List.of(
            "## flatbed.yaml",
            "Beside `environments` and `defaults`, a project has these.",
            table(ProjectFile.Options.class),
            "## console",
            table(ConsoleOptions.class),
            "## When a pipeline runs",
            table(Timing.class)));
    for (Map.Entry<String, Class<?>> section : SECTIONS) {
      parts.addAll(List.of("## " + section.getKey(), table(section.getValue())));
      if (section.getValue() == FilesOptions.class) {
        describe(offering(List.of(Codec.Decryption.class), steps), parts);
      }
    }
    parts.addAll(
        List.of(
            "## parts",
            "In place of `source`, `steps` and `sinks`: a list of parts, each with those three and"
                + " these.",
            table(PartOptions.class)));
    for (Map.Entry<String, List<Class<?>>> section : STEP_SECTIONS) {
      parts.add("## " + section.getKey());
      if (section.getValue().contains(Sink.class)) {
        parts.add("Each also takes `when`, a condition or `otherwise`, and `steps` of its own.");
      }
      if (section.getValue().contains(Notifier.class)) {
        parts.add(
            "Each also takes `when`: the outcomes to tell of, `late` and `drift`; by default all"
                + " but `loaded` and `drift`. Under `run`, they are the steps of a task.");
      }
      describe(offering(section.getValue(), steps), parts);
      if (section.getValue().contains(Sink.class)) {
        describe(offering(List.of(Codec.Encryption.class), steps), parts);
      }
    }
    parts.add("## values");
    describe(offering(List.of(Question.class), steps), parts);
    parts.add("## connections");
    connections(steps)
        .forEach(
            type ->
                parts.addAll(
                    List.of(
                        "### "
                            + type.getSimpleName()
                                .replaceAll("\\B([A-Z])", " $1")
                                .toLowerCase(Locale.ROOT),
                        table(type))));
    describe(offering(List.of(Store.Connector.class), steps), parts);
    return String.join("\n\n", parts);
  }

  private static void describe(List<InstalledStep> steps, List<String> parts) {
    for (InstalledStep step : steps) {
      parts.addAll(
          List.of(
              "### " + step.name(),
              text(step.doc()) + " From the plugin `" + step.plugin().id() + "`.",
              table(step.type())));
    }
  }

  static List<InstalledStep> offering(List<Class<?>> points, List<InstalledStep> steps) {
    return steps.stream()
        .filter(step -> points.stream().anyMatch(step::is))
        .sorted(Comparator.comparing(InstalledStep::name))
        .toList();
  }

  /** The records as which the steps read connections. */
  static List<Class<?>> connections(List<InstalledStep> steps) {
    return steps.stream()
        .flatMap(step -> OptionSpec.written(step.type()).stream())
        .filter(option -> OptionSpec.raw(option.type()) == Named.class)
        .<Class<?>>map(option -> OptionSpec.raw(OptionSpec.element(option.type())))
        .distinct()
        .toList();
  }

  private static String table(Class<?> record) {
    return OptionList.of(record).stream()
        .map(
            line ->
                "| `%s` | %s | %s | %s |"
                    .formatted(
                        line.name(),
                        line.takes(),
                        line.required()
                            ? "required"
                            : line.byDefault().isEmpty() ? "" : text("`" + line.byDefault() + "`"),
                        text(line.doc().replaceAll("\\$\\{[^}]*}", "`$0`"))))
        .collect(joining("\n", "| Option | Takes | Default | |\n|---|---|---|---|\n", ""));
  }

  private static String text(String words) {
    return words.replace("|", "\\|");
  }
}
