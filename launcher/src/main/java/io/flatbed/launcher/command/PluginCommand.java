package io.flatbed.launcher.command;

import io.flatbed.engine.CommandDescriptor;
import io.flatbed.engine.PipelineText;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** A subcommand that a plugin offers. */
public final class PluginCommand implements Runnable {
  private final Tools tools;
  private final CommandDescriptor command;
  private final CommandSpec spec = CommandSpec.wrapWithoutInspection(this);
  private final SettingsOptions settings = new SettingsOptions();
  private final Map<String, ArgSpec> arguments = new LinkedHashMap<>();
  private final Optional<ArgSpec> pipeline;

  public PluginCommand(Tools tools, CommandDescriptor command) {
    this.tools = tools;
    this.command = command;
    spec.usageMessage().description(command.doc());
    if (command.takesPipeline()) {
      pipeline = Optional.of(positional("PIPELINE", "1", SettingsOptions.TARGET));
      spec.addMixin("settings", CommandSpec.forAnnotatedObject(settings));
    } else {
      pipeline = Optional.empty();
    }
    command.arguments().forEach(argument -> arguments.put(argument.name(), add(argument)));
  }

  public CommandSpec spec() {
    return spec;
  }

  @Override
  public void run() {
    Map<String, List<String>> given = new LinkedHashMap<>();
    arguments.forEach(
        (name, argument) -> {
          Object value = argument.getValue();
          if (value != null) {
            given.put(
                name,
                value instanceof String[] values ? List.of(values) : List.of(value.toString()));
          }
        });
    tools
        .engine()
        .command(
            command.name(),
            given,
            pipeline.map(
                file ->
                    PipelineText.inFile(tools.fileOf(Path.of(file.<String>getValue()), settings))),
            settings.settings(tools.terminal()),
            tools.terminal().out());
  }

  private ArgSpec add(CommandDescriptor.Argument argument) {
    String label = argument.name().toUpperCase(Locale.ROOT);
    return switch (argument.form()) {
      case SWITCH -> flag(argument, label, Boolean.class);
      case NAMED -> flag(argument, label, String.class);
      case ONE -> positional(label, "1", argument.doc());
      case AT_MOST_ONE -> positional(label, "0..1", argument.doc());
      case ANY -> positional(label, "0..*", argument.doc());
    };
  }

  private ArgSpec flag(CommandDescriptor.Argument argument, String label, Class<?> type) {
    OptionSpec flag =
        OptionSpec.builder("--" + argument.name())
            .paramLabel(label)
            .description(argument.doc())
            .type(type)
            .build();
    spec.addOption(flag);
    return flag;
  }

  private ArgSpec positional(String label, String arity, String doc) {
    boolean many = arity.endsWith("*");
    PositionalParamSpec parameter =
        PositionalParamSpec.builder()
            .paramLabel(label)
            .arity(arity)
            .required(arity.startsWith("1"))
            .description(doc)
            .index(spec.positionalParameters().size() + (many ? "..*" : ""))
            .type(many ? String[].class : String.class)
            .build();
    spec.addPositional(parameter);
    return parameter;
  }
}
