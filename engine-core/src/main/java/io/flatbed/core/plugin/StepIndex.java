package io.flatbed.core.plugin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.flatbed.api.Step;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.pf4j.IndexedExtensionFinder;
import org.pf4j.processor.ExtensionStorage;

/** Loads the steps that a started plugin lists in its {@code META-INF/extensions.idx}. */
final class StepIndex {
  private final PluginWarnings warnings;

  StepIndex(PluginWarnings warnings) {
    this.warnings = warnings;
  }

  static InstalledStep describe(Class<? extends Record> type, InstalledPlugin plugin) {
    Step marked =
        requireNonNull(type.getAnnotation(Step.class), () -> type + " is not marked @Step");
    return new InstalledStep(marked.name(), marked.doc(), type, plugin);
  }

  /** A plugin that others build on need offer no step itself. */
  List<InstalledStep> read(FoundPlugin found, URLClassLoader loader, boolean neededByOthers) {
    Path path = found.path();
    List<InstalledStep> steps;
    try {
      steps = load(new InstalledPlugin(found.id(), found.descriptor().getVersion(), path), loader);
    } catch (UnsupportedClassVersionError e) {
      warnings.notUsed(
          path,
          "it was built for a newer Java than "
              + Runtime.version().feature()
              + "; build it with --release 17");
      return List.of();
    } catch (ClassNotFoundException | LinkageError e) {
      warnings.notUsed(
          path, "it lacks a class (" + e.getMessage() + "); bundle its libraries with it");
      return List.of();
    } catch (IOException e) {
      warnings.notUsed(path, "it is damaged (" + e.getMessage() + "); copy it again or remove it");
      return List.of();
    } catch (SecurityException e) {
      warnings.notUsed(
          path,
          "its signature does not fit it ("
              + e.getMessage()
              + "); if it is shaded, leave out its libraries' META-INF/*.SF, *.RSA, *.DSA and"
              + " *.EC");
      return List.of();
    } catch (Throwable e) {
      warnings.notUsed(path, "its steps cannot be loaded (" + e + "); ask its maker");
      return List.of();
    }
    if (bundlesTheApi(path, loader)) {
      warnings.add(
          path
              + " bundles its own copy of engine-api, which is not used; give that dependency the"
              + " scope provided");
    }
    if (steps.isEmpty() && !neededByOthers) {
      warnings.add(
          path
              + " offers no step: its META-INF/extensions.idx is missing or empty; compile it with"
              + " PF4J's annotation processor");
    }
    for (InstalledStep step : steps) {
      if (found.steps().isPresent() && !found.lists(step.name())) {
        warnings.add(
            path
                + " offers "
                + step.name()
                + ", which its steps.idx lacks; copy that from the same build");
      }
    }
    return steps;
  }

  private List<InstalledStep> load(InstalledPlugin plugin, URLClassLoader loader)
      throws IOException, ClassNotFoundException {
    List<InstalledStep> steps = new ArrayList<>();
    for (String className : classNames(loader)) {
      Class<?> type = loader.loadClass(className);
      if (!type.isAnnotationPresent(Step.class) || !type.isRecord()) {
        warnings.add(
            plugin.path() + ": " + className + " is not used; make it a record marked @Step");
      } else if (type.getClassLoader() == loader) {
        steps.add(describe(type.asSubclass(Record.class), plugin));
      }
    }
    return steps;
  }

  /** PF4J's own finder would search every jar of the engine and of the other plugins, each time. */
  private static Set<String> classNames(URLClassLoader loader) throws IOException {
    Set<String> names = new TreeSet<>();
    URL index = loader.findResource(IndexedExtensionFinder.EXTENSIONS_RESOURCE);
    if (index != null) {
      ExtensionStorage.read(new InputStreamReader(index.openStream(), UTF_8), names);
    }
    return names;
  }

  /** A folder's jars are judged by their names, since opening each would slow every start. */
  private static boolean bundlesTheApi(Path path, URLClassLoader loader) {
    return Files.isDirectory(path)
        ? Stream.of(loader.getURLs())
            .map(jar -> jar.getPath().substring(jar.getPath().lastIndexOf('/') + 1))
            .anyMatch(name -> name.startsWith("engine-api"))
        : loader.findResource(Step.class.getName().replace('.', '/') + ".class") != null;
  }
}
