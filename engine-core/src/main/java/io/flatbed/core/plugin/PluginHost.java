package io.flatbed.core.plugin;

import static java.util.stream.Collectors.joining;

import io.flatbed.api.problem.PipelineException;
import io.flatbed.api.problem.Spelling;
import io.flatbed.core.support.Warnings;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * The plugins of some folders, and the steps that they offer. A plugin that lists its steps stays
 * closed until one of them is asked for.
 */
public final class PluginHost {
  private final PluginWarnings warnings = new PluginWarnings();
  private final PluginStarter starter = new PluginStarter(warnings);
  private final List<FoundPlugin> installed = new ArrayList<>();
  private final Set<String> openedIds = new HashSet<>();
  private final List<InstalledStep> steps = new ArrayList<>();

  /** The classes are steps that need no plugin, such as those under test. */
  PluginHost(List<Path> folders, List<Class<? extends Record>> classes) {
    InstalledPlugin none =
        new InstalledPlugin("class-path", Version.CURRENT, Path.of("on the class path"));
    classes.forEach(type -> steps.add(StepIndex.describe(type, none)));
    for (Path folder : folders) {
      installed.addAll(new PluginFolder(starter, warnings).list(folder));
    }
    open(plugin -> plugin.steps().isEmpty());
  }

  /** Every step of every working plugin. */
  public synchronized List<InstalledStep> steps() {
    open(plugin -> true);
    return steps.stream()
        .sorted(
            Comparator.comparing((InstalledStep step) -> step.plugin().id())
                .thenComparing(InstalledStep::name)
                .thenComparing(InstalledStep::kind))
        .toList();
  }

  /** Warns of each broken plugin: those known now, and others when they are opened. */
  public synchronized void reportWarningsTo(Warnings listener) {
    warnings.reportTo(listener);
  }

  /**
   * The one step of this name among these extension points.
   *
   * @param what the word for such a step in a message
   */
  public synchronized InstalledStep find(String what, String name, List<Class<?>> points) {
    open(plugin -> plugin.lists(name));
    Predicate<InstalledStep> fits = step -> points.stream().anyMatch(step::is);
    Predicate<InstalledStep> isNamed = step -> step.name().equals(name);
    if (steps.stream().filter(isNamed).noneMatch(fits)) {
      open(plugin -> true);
    }
    List<InstalledStep> named = steps.stream().filter(isNamed).filter(fits).toList();
    if (named.size() == 1) {
      return named.get(0);
    }
    if (named.size() > 1) {
      String makers =
          named.stream()
              .map(step -> step.plugin().path().toString())
              .sorted()
              .collect(joining(" and "));
      throw new PipelineException(
          "the " + what + " " + name + " is offered by both " + makers + "; remove one");
    }
    String hint =
        steps().stream()
            .filter(isNamed)
            .findFirst()
            .map(other -> name + " is a " + other.kind())
            .orElseGet(
                () ->
                    Spelling.hint(
                        name,
                        steps.stream().filter(fits).map(InstalledStep::name).sorted().toList()));
    throw new PipelineException(
        "no plugin offers a "
            + what
            + " named "
            + name
            + "; "
            + hint
            + (warnings.isEmpty() ? "" : " (or it is in a plugin that could not be loaded)"));
  }

  private void open(Predicate<FoundPlugin> wanted) {
    Set<String> ids = new HashSet<>();
    for (FoundPlugin plugin : installed) {
      if (wanted.test(plugin)) {
        addWithNeeds(plugin.id(), ids);
      }
    }
    for (FoundPlugin plugin :
        starter.start(installed.stream().filter(found -> ids.contains(found.id())).toList())) {
      steps.addAll(
          new StepIndex(warnings)
              .read(
                  plugin,
                  (URLClassLoader) starter.getPluginClassLoader(plugin.id()),
                  installed.stream().anyMatch(other -> other.needs(plugin.id()))));
    }
  }

  private void addWithNeeds(String id, Set<String> ids) {
    if (openedIds.add(id)) {
      ids.add(id);
      for (FoundPlugin plugin : installed) {
        if (plugin.id().equals(id)) {
          plugin
              .descriptor()
              .getDependencies()
              .forEach(need -> addWithNeeds(need.getPluginId(), ids));
        }
      }
    }
  }

  /** The warnings about all plugins. */
  public synchronized List<String> warnings() {
    open(plugin -> true);
    return warnings.all();
  }
}
