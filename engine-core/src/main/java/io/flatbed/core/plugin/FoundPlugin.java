package io.flatbed.core.plugin;

import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import org.pf4j.PluginDescriptor;

/**
 * A plugin whose descriptor has been read, and nothing else.
 *
 * @param steps the names in its {@code steps.idx}; one that has no such file may offer any
 */
record FoundPlugin(Path path, PluginDescriptor descriptor, Optional<Set<String>> steps) {
  String id() {
    return descriptor.getPluginId();
  }

  /** Whether it builds on another, or would if that were installed. */
  boolean needs(String otherId) {
    return descriptor.getDependencies().stream()
        .anyMatch(need -> need.getPluginId().equals(otherId));
  }

  boolean lists(String step) {
    return steps.isPresent() && steps.get().contains(step);
  }
}
