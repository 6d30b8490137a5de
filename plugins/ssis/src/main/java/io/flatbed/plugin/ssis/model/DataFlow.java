package io.flatbed.plugin.ssis.model;

import java.util.List;

/** Components, and the paths from their outputs to their inputs. */
public record DataFlow(List<Component> components, List<Link> links) {
  /** One path. */
  public record Link(String output, String input) {}
}
