package io.flatbed.core.plugin;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** The installed plugins. Each set of them is loaded once in a process, as drivers require. */
public final class Installation {
  private static final Map<List<List<?>>, PluginHost> HOSTS = new ConcurrentHashMap<>();

  private final List<Path> folders;
  private final List<Class<? extends Record>> classes;

  /** The classes are further steps, which need no plugin. */
  public Installation(List<Path> folders, List<Class<? extends Record>> classes) {
    this.folders = folders.stream().map(folder -> folder.toAbsolutePath().normalize()).toList();
    this.classes = classes.stream().distinct().toList();
  }

  /** The installation's plugins alone. */
  public PluginHost plugins() {
    return host(folders.stream());
  }

  /** The installation's plugins, and those in a {@code plugins} folder beside a pipeline's file. */
  public PluginHost pluginsBeside(Path pipeline) {
    return pluginsIn(List.of(pipeline.toAbsolutePath().resolveSibling("")));
  }

  /** The same, for the {@code plugins} in each of some folders. */
  public PluginHost pluginsIn(List<Path> homes) {
    return host(
        Stream.concat(
            folders.stream(),
            homes.stream().map(home -> home.toAbsolutePath().normalize().resolve("plugins"))));
  }

  private PluginHost host(Stream<Path> candidates) {
    List<Path> present = candidates.filter(Files::isDirectory).distinct().toList();
    return HOSTS.computeIfAbsent(
        List.of(present, classes), any -> new PluginHost(present, classes));
  }
}
