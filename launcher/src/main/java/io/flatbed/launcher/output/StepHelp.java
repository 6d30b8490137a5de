package io.flatbed.launcher.output;

import static java.util.stream.Collectors.joining;

import io.flatbed.engine.StepDescriptor;
import java.util.List;

/** Steps for people. */
public final class StepHelp {
  private StepHelp() {}

  /** Each plugin and its steps. */
  public static String list(List<StepDescriptor> steps) {
    StringBuilder text = new StringBuilder();
    String plugin = "";
    for (StepDescriptor step : steps) {
      if (!step.plugin().equals(plugin)) {
        plugin = step.plugin();
        text.append(plugin).append(' ').append(step.version()).append('\n');
      }
      text.append("  %-11s %-14s %s\n".formatted(step.kind(), step.name(), step.doc()));
    }
    return text + "\nflatbed plugins NAME shows a step's options.";
  }

  /** One step and its options. */
  public static String details(StepDescriptor step) {
    return "%s (%s of the plugin %s)\n%s"
            .formatted(step.name(), step.kind(), step.plugin(), step.doc())
        + step.options().stream().map(StepHelp::option).collect(joining());
  }

  private static String option(StepDescriptor.OptionDescriptor option) {
    String need =
        option.required()
            ? " (required)"
            : option.byDefault().isEmpty() ? "" : " (default " + option.byDefault() + ")";
    return "\n  %s: %s%s\n      %s".formatted(option.name(), option.takes(), need, option.doc());
  }
}
