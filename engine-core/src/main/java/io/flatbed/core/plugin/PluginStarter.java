package io.flatbed.core.plugin;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.pf4j.DefaultPluginManager;
import org.pf4j.PluginDependency;
import org.pf4j.PluginDescriptor;
import org.pf4j.PluginLoader;
import org.pf4j.PluginWrapper;
import org.pf4j.util.FileUtils;

/**
 * Starts plugins one by one. Left to itself, PF4J passes over some broken plugins in silence and
 * lets others stop everything; here each is named, and harms only those that depend on it.
 */
final class PluginStarter extends DefaultPluginManager {
  private final Consumer<String> faults;

  PluginStarter(Consumer<String> faults) {
    this.faults = faults;
    setSystemVersion(Version.CURRENT);
  }

  @Override
  protected PluginLoader createPluginLoader() {
    return new IsolatingLoader(this);
  }

  /** Starts all that can be started of the jars, zips and folders in these folders. */
  List<PluginWrapper> startAll(List<Path> folders) {
    Map<Path, PluginDescriptor> waiting = new LinkedHashMap<>();
    for (Path folder : folders) {
      for (Path path : candidates(folder)) {
        describe(path, waiting);
      }
    }
    // A plugin is loaded only after those it needs, so what remains has a missing or circular need.
    while (waiting.entrySet().removeIf(entry -> loadIfReady(entry.getKey(), entry.getValue()))) {
      resolvePlugins();
    }
    waiting.forEach(
        (path, descriptor) ->
            fault(
                path,
                "it needs the plugin "
                    + String.join(" and ", unmetNeeds(descriptor))
                    + "; install or mend that first"));
    for (PluginWrapper plugin : List.copyOf(getResolvedPlugins())) {
      if (!startPlugin(plugin.getPluginId()).isStarted()) {
        fault(
            plugin.getPluginPath(),
            "it failed to start (" + plugin.getFailedException() + "); ask its maker");
      }
    }
    return getStartedPlugins();
  }

  /** Whether another plugin builds on this one, which then need offer no step itself. */
  boolean isNeeded(PluginWrapper plugin) {
    return !dependencyResolver.getDependents(plugin.getPluginId()).isEmpty();
  }

  private List<Path> candidates(Path folder) {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries
          .filter(path -> !path.getFileName().toString().startsWith("."))
          .filter(path -> Files.isDirectory(path) || path.toString().matches("(?is).*\\.(jar|zip)"))
          .sorted()
          .toList();
    } catch (IOException e) {
      fault(folder, "the folder cannot be read; check its permissions");
      return List.of();
    }
  }

  private void describe(Path packed, Map<Path, PluginDescriptor> found) {
    try {
      Path path = FileUtils.expandIfZip(packed);
      PluginDescriptor descriptor = getPluginDescriptorFinder().find(path);
      validatePluginDescriptor(descriptor);
      found.put(path, descriptor);
    } catch (IOException e) {
      fault(
          packed,
          "it cannot be unpacked here ("
              + e.getMessage()
              + "); unpack it yourself and install the folder");
    } catch (RuntimeException e) {
      fault(
          packed,
          "it is damaged, or has no Plugin-Id and Plugin-Version in its manifest; copy it again or"
              + " remove it");
    }
  }

  private boolean loadIfReady(Path path, PluginDescriptor descriptor) {
    try {
      if (!unmetNeeds(descriptor).isEmpty()) {
        return false;
      }
      PluginWrapper twin = getPlugin(descriptor.getPluginId());
      if (twin != null) {
        fault(
            path,
            twin.getPluginPath()
                + " has the same id, "
                + twin.getPluginId()
                + "; remove one of them");
      } else if (!getVersionManager()
          .checkVersionConstraint(Version.CURRENT, requirement(descriptor))) {
        fault(
            path,
            "it requires Flatbed "
                + descriptor.getRequires()
                + ", and this is "
                + Version.CURRENT
                + "; get a build of it for this version");
      } else {
        loadPluginFromPath(path);
      }
    } catch (RuntimeException e) {
      fault(
          path,
          "its descriptor is not valid ("
              + e.getMessage()
              + "); write versions like >=0.1.0 & <1.0.0");
    }
    return true;
  }

  /** As in PF4J, a bare version means that one or a later. */
  private static String requirement(PluginDescriptor descriptor) {
    String requires = descriptor.getRequires().strip();
    return requires.matches("\\d+\\.\\d+\\.\\d+") ? ">=" + requires : requires;
  }

  private List<String> unmetNeeds(PluginDescriptor descriptor) {
    return descriptor.getDependencies().stream()
        .filter(need -> !need.isOptional() && !isMet(need))
        .map(
            need ->
                need.getPluginId()
                    + (need.getPluginVersionSupport().equals("*")
                        ? ""
                        : " " + need.getPluginVersionSupport()))
        .toList();
  }

  private boolean isMet(PluginDependency need) {
    PluginWrapper plugin = getPlugin(need.getPluginId());
    return plugin != null
        && getVersionManager()
            .checkVersionConstraint(
                plugin.getDescriptor().getVersion(), need.getPluginVersionSupport());
  }

  private void fault(Path path, String reason) {
    faults.accept(path + " is not used: " + reason);
  }
}
