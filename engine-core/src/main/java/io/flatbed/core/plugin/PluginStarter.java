package io.flatbed.core.plugin;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ConcurrentHashMap;
import org.pf4j.DefaultPluginManager;
import org.pf4j.PluginDependency;
import org.pf4j.PluginDescriptor;
import org.pf4j.PluginLoader;
import org.pf4j.PluginWrapper;

/**
 * Starts plugins one by one. Left to itself, PF4J passes over some broken plugins in silence and
 * lets others stop everything; here each is named, and harms only those that depend on it.
 */
final class PluginStarter extends DefaultPluginManager {
  private final PluginWarnings warnings;

  PluginStarter(PluginWarnings warnings) {
    this.warnings = warnings;
    // The class loaders of running plugins read this while another is being opened.
    pluginClassLoaders = new ConcurrentHashMap<>();
    setSystemVersion(Version.CURRENT);
  }

  @Override
  protected PluginLoader createPluginLoader() {
    return new IsolatingLoader(this);
  }

  /** Reads a plugin's descriptor, and throws if it has no valid one. */
  PluginDescriptor describe(Path path) {
    PluginDescriptor descriptor = getPluginDescriptorFinder().find(path);
    validatePluginDescriptor(descriptor);
    return descriptor;
  }

  /** Starts all of these that can be started, and gives them. */
  List<FoundPlugin> start(List<FoundPlugin> wanted) {
    List<FoundPlugin> waiting = new ArrayList<>(wanted);
    // A plugin is loaded only after those it needs, so what remains has a missing or circular need.
    while (waiting.removeIf(plugin -> loadIfReady(plugin.path(), plugin.descriptor()))) {
      resolvePlugins();
    }
    for (FoundPlugin plugin : waiting) {
      warnings.notUsed(
          plugin.path(),
          "it needs the plugin "
              + String.join(" and ", unmetNeeds(plugin.descriptor()))
              + "; install or mend that first");
    }
    return wanted.stream().filter(this::startIfLoaded).toList();
  }

  private boolean startIfLoaded(FoundPlugin found) {
    PluginWrapper plugin = getPlugin(found.id());
    if (plugin == null || !plugin.getPluginPath().equals(found.path())) {
      return false;
    }
    Throwable failure;
    try {
      if (startPlugin(found.id()).isStarted()) {
        return true;
      }
      failure = plugin.getFailedException();
    } catch (Throwable e) {
      failure = e;
    }
    warnings.notUsed(found.path(), "it failed to start (" + failure + "); ask its maker");
    return false;
  }

  private boolean loadIfReady(Path path, PluginDescriptor descriptor) {
    try {
      if (!unmetNeeds(descriptor).isEmpty()) {
        return false;
      }
      PluginWrapper twin = getPlugin(descriptor.getPluginId());
      if (twin != null) {
        warnings.notUsed(
            path,
            twin.getPluginPath()
                + " has the same id, "
                + twin.getPluginId()
                + "; remove one of them");
      } else if (!getVersionManager()
          .checkVersionConstraint(Version.CURRENT, requirement(descriptor))) {
        warnings.notUsed(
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
      warnings.notUsed(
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
}
