package io.flatbed.launcher.command;

import io.flatbed.api.Command;
import io.flatbed.api.Option;
import io.flatbed.core.config.OptionSpec;
import io.flatbed.core.config.Workspace;
import io.flatbed.core.context.RunEnvironment;
import io.flatbed.core.plugin.InstalledStep;
import io.flatbed.core.step.ConfiguredStep;
import jakarta.inject.Inject;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** Makes subcommands of the {@link Command}s that plugins offer. */
public final class PluginCommands {
  private final Engine engine;

  @Inject
  PluginCommands(Engine engine) {
    this.engine = engine;
  }

  public void addTo(CommandLine line) {
    for (InstalledStep step : engine.plugins(null).steps()) {
      if (step.is(Command.class) && !line.getSubcommands().containsKey(step.name())) {
        line.addSubcommand(step.name(), new Invocation(step).spec);
      }
    }
  }

  private final class Invocation implements Callable<Integer> {
    private final InstalledStep step;
    private final CommandSpec spec = CommandSpec.wrapWithoutInspection(this);
    private final SettingsOptions settings = new SettingsOptions();
    private final Map<String, ArgSpec> arguments = new LinkedHashMap<>();
    private final @Nullable ArgSpec pipeline;

    Invocation(InstalledStep step) {
      this.step = step;
      spec.usageMessage().description(step.doc());
      if (step.is(Command.OnPipeline.class)) {
        pipeline = positional("PIPELINE", "1", "The pipeline's YAML file.");
        spec.addMixin("settings", CommandSpec.forAnnotatedObject(settings));
      } else {
        pipeline = null;
      }
      OptionSpec.written(step.type())
          .forEach(option -> arguments.put(option.name(), argument(option)));
    }

    private ArgSpec argument(OptionSpec option) {
      String label = option.name().toUpperCase(Locale.ROOT);
      if (option.form() == Option.Form.INLINE) {
        return positional(
            label,
            OptionSpec.raw(option.type()) == List.class
                ? "1..*"
                : option.isRequired() ? "1" : "0..1",
            option.doc());
      }
      CommandLine.Model.OptionSpec flag =
          CommandLine.Model.OptionSpec.builder("--" + option.name())
              .paramLabel(label)
              .description(option.doc())
              .type(option.type() == boolean.class ? Boolean.class : String.class)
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

    @Override
    public Integer call() {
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
      Workspace workspace =
          pipeline == null
              ? engine.bareWorkspace(Path.of(""))
              : engine.workspace(Path.of(pipeline.<String>getValue()), settings);
      ConfiguredStep<Command> command =
          workspace.configure(
              workspace.plugins().find("command", step.name(), List.of(Command.class)),
              Command.class,
              given);
      try (RunEnvironment environment = new RunEnvironment(workspace)) {
        command.run(() -> command.step().run(environment, engine.terminal().out()));
      }
      return 0;
    }
  }
}
