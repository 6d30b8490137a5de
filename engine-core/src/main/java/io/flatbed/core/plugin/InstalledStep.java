package io.flatbed.core.plugin;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.util.Locale;
import java.util.stream.Stream;
import org.pf4j.ExtensionPoint;

/** A step that a plugin offers. */
public record InstalledStep(
    String name, String doc, Class<? extends Record> type, InstalledPlugin plugin) {
  /** Whether the step implements this extension point. */
  public boolean is(Class<?> point) {
    return point.isAssignableFrom(type);
  }

  /** What sort of step it is, such as "sink": the name of its extension point. */
  public String kind() {
    return Stream.of(type.getInterfaces())
        .filter(ExtensionPoint.class::isAssignableFrom)
        .map(
            point ->
                requireNonNullElse(point.getEnclosingClass(), point)
                    .getSimpleName()
                    .toLowerCase(Locale.ROOT))
        .collect(joining(", "));
  }
}
