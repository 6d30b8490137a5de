package io.flatbed.plugin.ssis.model;

import java.util.List;
import java.util.stream.Stream;

/**
 * A task, a container or an event handler.
 *
 * @param title its kind, as people call it
 * @param inputs the variables that it binds to parameters
 * @param outputs the variables that it sets
 * @param handlers each has its event for a name
 */
public record Task(
    String id,
    String name,
    Kind kind,
    String title,
    Settings settings,
    List<Variable> variables,
    List<Binding> inputs,
    List<Binding> outputs,
    List<Task> children,
    List<Constraint> constraints,
    List<Task> handlers,
    DataFlow flow) {

  /** The kinds that are told apart. */
  public enum Kind {
    SEQUENCE,
    FILE_LOOP,
    OTHER_LOOP,
    DATA_FLOW,
    SQL,
    FILE_SYSTEM,
    MAIL,
    PROCESS,
    EXPRESSION,
    PACKAGE,
    SCRIPT,
    OTHER
  }

  /** A variable, and the parameter or result that it is tied to. */
  public record Binding(String name, String variable) {}

  /**
   * Lets one child run after another.
   *
   * @param expression empty unless it must also be true
   * @param suffices whether the child runs on this one without its others
   * @param either whether the outcome or the expression alone is enough
   */
  public record Constraint(
      String from, String to, Outcome on, String expression, boolean suffices, boolean either) {}

  /** How the earlier task must end. */
  public enum Outcome {
    SUCCESS,
    FAILURE,
    COMPLETION
  }

  public boolean isDisabled() {
    return settings.isSet("Disabled");
  }

  /** It and all that is in it, disabled or not. */
  public Stream<Task> all() {
    return Stream.concat(
        Stream.of(this), Stream.concat(children.stream(), handlers.stream()).flatMap(Task::all));
  }
}
