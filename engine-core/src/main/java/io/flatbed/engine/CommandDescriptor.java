package io.flatbed.engine;

import io.flatbed.api.Command;
import java.util.List;

/**
 * A {@link Command} that a plugin offers.
 *
 * @param takesPipeline whether it works with a pipeline's folder and connections
 */
public record CommandDescriptor(
    String name, String doc, boolean takesPipeline, List<Argument> arguments) {
  /** One of its options. */
  public record Argument(String name, Form form, String doc) {}

  /** How an option stands on a command line. */
  public enum Form {
    /** By its name alone. */
    SWITCH,
    /** By its name, with a value. */
    NAMED,
    /** By its position. */
    ONE,
    /** By its position, or not at all. */
    AT_MOST_ONE,
    /** As all the remaining arguments, if there are any. */
    ANY
  }
}
