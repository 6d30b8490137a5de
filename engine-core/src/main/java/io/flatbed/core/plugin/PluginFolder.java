package io.flatbed.core.plugin;

import io.flatbed.api.build.StepLister;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.pf4j.util.FileUtils;

/** Finds the jars, zips and folders that are plugins, and names those that are not. */
final class PluginFolder {

  private final PluginStarter starter;
  private final PluginWarnings warnings;

  PluginFolder(PluginStarter starter, PluginWarnings warnings) {
    this.starter = starter;
    this.warnings = warnings;
  }

  List<FoundPlugin> list(Path folder) {
    List<Path> candidates;
    try (Stream<Path> entries = Files.list(folder)) {
      candidates =
          entries
              .filter(path -> !path.getFileName().toString().startsWith("."))
              .filter(
                  path -> Files.isDirectory(path) || path.toString().matches("(?is).*\\.(jar|zip)"))
              .sorted()
              .toList();
    } catch (IOException e) {
      warnings.notUsed(folder, "the folder cannot be read; check its permissions");
      return List.of();
    }
    // A zip and the folder that it was unpacked into are one plugin.
    Map<Path, FoundPlugin> found = new LinkedHashMap<>();
    for (Path packed : candidates) {
      describe(packed).ifPresent(plugin -> found.put(plugin.path(), plugin));
    }
    return List.copyOf(found.values());
  }

  private Optional<FoundPlugin> describe(Path packed) {
    try {
      Path path = FileUtils.expandIfZip(packed);
      return Optional.of(new FoundPlugin(path, starter.describe(path), listedSteps(path)));
    } catch (IOException e) {
      warnings.notUsed(
          packed,
          "it cannot be unpacked here ("
              + e.getMessage()
              + "); unpack it yourself and install the folder");
    } catch (RuntimeException e) {
      warnings.notUsed(
          packed,
          "it is damaged, or has no Plugin-Id and Plugin-Version in its manifest; copy it again or"
              + " remove it");
    }
    return Optional.empty();
  }

  private static Optional<Set<String>> listedSteps(Path plugin) throws IOException {
    Path file = plugin.resolve(StepLister.FILE);
    return Files.isRegularFile(file)
        ? Optional.of(Set.copyOf(Files.readAllLines(file)))
        : Optional.empty();
  }
}
