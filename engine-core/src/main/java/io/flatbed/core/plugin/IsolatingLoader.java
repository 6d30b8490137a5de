package io.flatbed.core.plugin;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.pf4j.PluginClassLoader;
import org.pf4j.PluginDescriptor;
import org.pf4j.PluginLoader;
import org.pf4j.PluginManager;
import org.pf4j.util.FileUtils;

/** Gives a jar or folder a class loader that prefers its own libraries, but shares the API. */
final class IsolatingLoader implements PluginLoader {
  private static final List<String> SHARED =
      List.of("io.flatbed.api.", "org.slf4j.", "org.jspecify.");

  private final PluginManager manager;

  IsolatingLoader(PluginManager manager) {
    this.manager = manager;
  }

  @Override
  public boolean isApplicable(Path path) {
    return true;
  }

  @Override
  public ClassLoader loadPlugin(Path path, PluginDescriptor descriptor) {
    PluginClassLoader loader =
        new PluginClassLoader(manager, descriptor, IsolatingLoader.class.getClassLoader()) {
          @Override
          protected boolean shouldDelegateToParent(String name) {
            return super.shouldDelegateToParent(name) || SHARED.stream().anyMatch(name::startsWith);
          }
        };
    if (!Files.isDirectory(path)) {
      loader.addFile(path.toFile());
      return loader;
    }
    if (Files.isDirectory(path.resolve("classes"))) {
      loader.addFile(path.resolve("classes").toFile());
    }
    FileUtils.getJars(path.resolve("lib")).stream().sorted().forEach(loader::addFile);
    return loader;
  }
}
