package io.flatbed.core.config;

import static java.util.stream.Collectors.joining;

import io.flatbed.api.problem.PipelineException;
import io.flatbed.engine.Place;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Collects what is wrong with a pipeline, so that it can all be reported at once. */
final class Diagnostics {
  private record Mistake(Place place, String message) {}

  private final List<Mistake> found = new ArrayList<>();

  void add(Place place, String message) {
    found.add(new Mistake(place, message));
  }

  int count() {
    return found.size();
  }

  void throwIfAny() {
    if (!found.isEmpty()) {
      throw new PipelineException(
          found.stream()
              .distinct()
              .sorted(
                  Comparator.comparing((Mistake mistake) -> mistake.place().file())
                      .thenComparingInt(mistake -> mistake.place().line()))
              .map(mistake -> mistake.place() + ": " + mistake.message())
              .collect(joining("\n")));
    }
  }
}
