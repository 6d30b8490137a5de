package io.flatbed.core.plugin;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.flatbed.api.Step;
import io.flatbed.api.problem.PipelineException;
import io.flatbed.api.problem.Spelling;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.pf4j.PluginWrapper;

/** The plugins of some folders, and the steps that they offer. */
public final class PluginHost {
  private final List<Offer> offers = new ArrayList<>();
  private final List<String> faults = new ArrayList<>();

  /** The classes are steps that need no plugin, such as those under test. */
  PluginHost(List<Path> folders, List<Class<? extends Record>> classes) {
    InstalledPlugin none =
        new InstalledPlugin("class-path", Version.CURRENT, Path.of("on the class path"));
    classes.forEach(type -> offers.add(offer(type, none)));
    PluginStarter starter = new PluginStarter(faults::add);
    for (PluginWrapper plugin : starter.startAll(folders)) {
      index(plugin, starter.getExtensionClassNames(plugin.getPluginId()), starter.isNeeded(plugin));
    }
    offers.sort(
        Comparator.comparing((Offer offer) -> offer.plugin().id())
            .thenComparing(Offer::name)
            .thenComparing(Offer::kind));
  }

  /** Every step of every working plugin. */
  public List<Offer> offers() {
    return Collections.unmodifiableList(offers);
  }

  /** A sentence for each plugin that is broken, naming its file and the remedy. */
  public List<String> faults() {
    return Collections.unmodifiableList(faults);
  }

  /**
   * The one step of this name among these extension points.
   *
   * @param what the word for such a step in a message
   */
  public Offer find(String what, String name, List<Class<?>> points) {
    List<Offer> fitting =
        offers.stream().filter(offer -> points.stream().anyMatch(offer::is)).toList();
    List<Offer> named = fitting.stream().filter(offer -> offer.name().equals(name)).toList();
    if (named.size() == 1) {
      return named.get(0);
    }
    if (named.size() > 1) {
      String makers =
          named.stream().map(offer -> offer.plugin().path().toString()).collect(joining(" and "));
      throw new PipelineException(
          "the " + what + " " + name + " is offered by both " + makers + "; remove one");
    }
    String hint =
        offers.stream()
            .filter(offer -> offer.name().equals(name))
            .findFirst()
            .map(other -> name + " is a " + other.kind())
            .orElseGet(
                () -> Spelling.hint(name, fitting.stream().map(Offer::name).sorted().toList()));
    throw new PipelineException(
        "no plugin offers a "
            + what
            + " named "
            + name
            + "; "
            + hint
            + (faults.isEmpty() ? "" : " (or it is in a plugin that could not be loaded)"));
  }

  private void index(PluginWrapper wrapper, Set<String> classNames, boolean neededByOthers) {
    InstalledPlugin plugin =
        new InstalledPlugin(
            wrapper.getPluginId(), wrapper.getDescriptor().getVersion(), wrapper.getPluginPath());
    ClassLoader loader = wrapper.getPluginClassLoader();
    List<Offer> found = new ArrayList<>();
    try {
      for (String className : classNames) {
        Class<?> type = loader.loadClass(className);
        if (!type.isAnnotationPresent(Step.class) || !type.isRecord()) {
          faults.add(
              plugin.path() + ": " + className + " is not used; make it a record marked @Step");
        } else if (type.getClassLoader() == loader) {
          found.add(offer(type.asSubclass(Record.class), plugin));
        }
      }
    } catch (UnsupportedClassVersionError e) {
      faults.add(
          plugin.path()
              + " is not used: it was built for a newer Java than "
              + Runtime.version().feature()
              + "; build it with --release 17");
      return;
    } catch (ClassNotFoundException | LinkageError e) {
      faults.add(
          plugin.path()
              + " is not used: it lacks a class ("
              + e.getMessage()
              + "); bundle its libraries with it");
      return;
    }
    if (bundlesTheApi(plugin.path(), (URLClassLoader) loader)) {
      faults.add(
          plugin.path()
              + " bundles its own copy of engine-api, which is not used; give that dependency the"
              + " scope provided");
    }
    if (found.isEmpty() && !neededByOthers) {
      faults.add(
          plugin.path()
              + " offers no step: its META-INF/extensions.idx is missing or empty; compile it with"
              + " PF4J's annotation processor");
    }
    offers.addAll(found);
  }

  private static Offer offer(Class<? extends Record> type, InstalledPlugin plugin) {
    Step step = requireNonNull(type.getAnnotation(Step.class), () -> type + " is not marked @Step");
    return new Offer(step.name(), step.doc(), type, plugin);
  }

  /** A folder's jars are judged by their names, since opening each would slow every start. */
  private static boolean bundlesTheApi(Path path, URLClassLoader loader) {
    return Files.isDirectory(path)
        ? Stream.of(loader.getURLs())
            .anyMatch(jar -> jar.getPath().matches(".*/engine-api[^/]*\\.jar"))
        : loader.findResource(Step.class.getName().replace('.', '/') + ".class") != null;
  }
}
