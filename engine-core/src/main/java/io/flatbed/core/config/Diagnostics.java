package io.flatbed.core.config;

import io.flatbed.core.config.yaml.InvalidPipelineException;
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
