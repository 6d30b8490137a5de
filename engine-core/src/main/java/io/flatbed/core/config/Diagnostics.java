package io.flatbed.core.config;

import io.flatbed.core.config.yaml.InvalidPipelineException;
import io.flatbed.core.config.yaml.Node;
import io.flatbed.engine.Diagnostic;
import io.flatbed.engine.Place;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Collects a pipeline's mistakes, so that they can all be reported at once. */
final class Diagnostics {
  private final List<Diagnostic> found = new ArrayList<>();

  void add(Place place, String message) {
    found.add(new Diagnostic(Diagnostic.Kind.MISTAKE, place, message));
  }

  void refuseOthers(Node.Mapping given, List<String> keys, String objection) {
    for (Node.Entry entry : given.entries()) {
      if (!keys.contains(entry.key())) {
        add(entry.place(), objection + Binder.unknown(entry, keys));
      }
    }
  }

  /** Adds another's, each with some words after it. */
  void addAll(Diagnostics others, String words) {
    others.found.forEach(mistake -> add(mistake.place(), mistake.message() + words));
  }

  int count() {
    return found.size();
  }

  void throwIfAny() {
    if (!found.isEmpty()) {
      throw new InvalidPipelineException(
          found.stream()
              .distinct()
              .sorted(
                  Comparator.comparing(
                      Diagnostic::place,
                      Comparator.comparing(Place::file).thenComparingInt(Place::line)))
              .toList());
    }
  }
}
