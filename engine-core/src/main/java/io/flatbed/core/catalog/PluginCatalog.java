package io.flatbed.core.catalog;

import io.flatbed.api.Command;
import io.flatbed.api.Option;
import io.flatbed.core.config.OptionSpec;
import io.flatbed.core.plugin.PluginHost;
import io.flatbed.engine.CommandDescriptor;
import io.flatbed.engine.StepCatalog;
import io.flatbed.engine.StepDescriptor;
import java.util.List;

/** The catalog of one set of plugins. */
public final class PluginCatalog implements StepCatalog {
  private final PluginHost plugins;

  public PluginCatalog(PluginHost plugins) {
    this.plugins = plugins;
  }

  @Override
  public List<StepDescriptor> steps() {
    return plugins.steps().stream()
        .map(
            step ->
                new StepDescriptor(
                    step.name(),
                    step.kind(),
                    step.doc(),
                    step.plugin().id(),
                    step.plugin().version(),
                    OptionList.of(step.type())))
        .toList();
  }

  @Override
  public List<CommandDescriptor> commands() {
    return plugins.steps().stream()
        .filter(step -> step.is(Command.class))
        .map(
            step ->
                new CommandDescriptor(
                    step.name(),
                    step.doc(),
                    step.is(Command.OnPipeline.class),
                    OptionSpec.written(step.type()).stream()
                        .map(
                            option ->
                                new CommandDescriptor.Argument(
                                    option.name(), formOf(option), option.doc()))
                        .toList()))
        .toList();
  }

  @Override
  public List<String> warnings() {
    return plugins.warnings();
  }

  @Override
  public String jsonSchema() {
    return JsonSchema.of(plugins.steps());
  }

  @Override
  public String reference() {
    return Reference.of(plugins.steps());
  }

  private static CommandDescriptor.Form formOf(OptionSpec option) {
    if (option.form() != Option.Form.INLINE) {
      return option.type() == boolean.class
          ? CommandDescriptor.Form.SWITCH
          : CommandDescriptor.Form.NAMED;
    } else if (OptionSpec.raw(option.type()) == List.class) {
      return CommandDescriptor.Form.ANY;
    }
    return option.isRequired() ? CommandDescriptor.Form.ONE : CommandDescriptor.Form.AT_MOST_ONE;
  }
}
