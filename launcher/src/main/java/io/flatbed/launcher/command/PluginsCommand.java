package io.flatbed.launcher.command;

import static java.util.stream.Collectors.joining;

import io.flatbed.api.problem.PipelineException;
import io.flatbed.api.problem.Spelling;
import io.flatbed.engine.StepCatalog;
import io.flatbed.engine.StepDescriptor;
import io.flatbed.launcher.output.StepHelp;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Parameters;

@CommandLine.Command(description = "Lists what is step, or one step's options.")
public final class PluginsCommand implements Callable<Integer> {
  @Parameters(arity = "0..1", paramLabel = "NAME", description = "A step or a plugin.")
  private @Nullable String name;

  @CommandLine.Option(
      names = "--pipeline",
      paramLabel = "PIPELINE",
      description = "Also shows the plugins beside this pipeline.")
  private @Nullable Path pipeline;

  @CommandLine.Option(
      names = "--markdown",
      description = "Prints the whole reference, as Markdown.")
  private boolean markdown;

  private final Tools tools;

  public PluginsCommand(Tools tools) {
    this.tools = tools;
  }

  @Override
  public Integer call() {
    StepCatalog catalog = tools.catalog(pipeline);
    catalog.warnings().forEach(tools.terminal()::warn);
    tools
        .terminal()
        .print(
            markdown
                ? catalog.reference()
                : name == null ? StepHelp.list(catalog.steps()) : details(catalog.steps(), name));
    return 0;
  }

  private static String details(List<StepDescriptor> steps, String name) {
    List<StepDescriptor> named =
        steps.stream()
            .filter(step -> step.name().equals(name) || step.plugin().equals(name))
            .toList();
    if (named.isEmpty()) {
      throw new PipelineException(
          "there is no step or plugin named "
              + name
              + "; "
              + Spelling.hint(name, steps.stream().map(StepDescriptor::name).distinct().toList())
              + "\nFor a jar beside a pipeline, add --pipeline PIPELINE.");
    }
    return named.stream().map(StepHelp::details).collect(joining("\n\n"));
  }
}
