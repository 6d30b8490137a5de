package io.flatbed.core.plugin;

import io.flatbed.core.disk.Disk;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** The installed plugins. Each set of them is loaded once in a process, as drivers require. */
public final class Installation {
  private final Path pluginFolder;
  private final List<Class<? extends Record>> classes;
  private final Map<List<Path>, PluginHost> hosts = new ConcurrentHashMap<>();

  public Installation(Path pluginFolder) {
    this(pluginFolder, List.of());
  }

  /** With further steps from the class path, as a test has them. */
  public Installation(Path pluginFolder, List<Class<? extends Record>> classes) {
    this.classes = classes;
    this.pluginFolder = pluginFolder.toAbsolutePath().normalize();
  }

  /** The installation's plugins alone. */
  public PluginHost plugins() {
    return pluginsFor(Disk.parent(pluginFolder));
  }

  /** The installation's plugins, and those in a {@code plugins} folder inside this one. */
  public PluginHost pluginsFor(Path folder) {
    List<Path> folders =
        Stream.of(pluginFolder, folder.resolve("plugins"))
            .filter(Files::isDirectory)
            .distinct()
            .toList();
    return hosts.computeIfAbsent(folders, found -> new PluginHost(found, classes));
  }
}
