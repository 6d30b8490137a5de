package io.flatbed.core.plugin;

import io.flatbed.core.support.Warnings;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A sentence for each plugin that is broken, naming its file and the remedy. */
final class PluginWarnings {
  private final List<String> sentences = new ArrayList<>();
  private Warnings listener = sentence -> {};

  void add(String sentence) {
    sentences.add(sentence);
    listener.warn(sentence);
  }

  void notUsed(Path plugin, String reason) {
    add(plugin + " is not used: " + reason);
  }

  boolean isEmpty() {
    return sentences.isEmpty();
  }

  /** Tells of those so far, and from now on of each new one. */
  void reportTo(Warnings warnings) {
    listener = warnings;
    sentences.forEach(warnings::warn);
  }

  List<String> all() {
    return List.copyOf(sentences);
  }
}
