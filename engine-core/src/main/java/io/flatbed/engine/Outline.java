package io.flatbed.engine;

import java.util.List;
import java.util.Optional;

/**
 * The way of a pipeline's rows, for a picture. Steps go by their names, and no secret is shown.
 *
 * @param files the glob of its inbox, if it has one
 * @param task what it runs, if it has no parts
 * @param takesFiles whether a file can be handed to it
 * @param replays whether its source keeps deliveries to replay
 */
public record Outline(
    Optional<String> files,
    List<String> needs,
    Optional<String> schedule,
    Optional<String> due,
    List<Part> parts,
    List<String> task,
    List<String> notifiers,
    boolean takesFiles,
    boolean replays) {
  /** A source, its steps and its sinks. */
  public record Part(
      Optional<String> entry, String source, List<String> steps, List<Branch> branches) {}

  /** A sink, with the tables or files that it writes. */
  public record Branch(
      Optional<String> when, List<String> steps, String sink, List<String> targets) {}
}
