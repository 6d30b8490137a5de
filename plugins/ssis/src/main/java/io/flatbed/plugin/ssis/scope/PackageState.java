package io.flatbed.plugin.ssis.scope;

import io.flatbed.plugin.ssis.draft.ProjectDraft;
import io.flatbed.plugin.ssis.expression.Syntax;
import io.flatbed.plugin.ssis.expression.Value;
import io.flatbed.plugin.ssis.model.Component;
import io.flatbed.plugin.ssis.model.ConnectionManager;
import io.flatbed.plugin.ssis.model.SsisPackage;
import io.flatbed.plugin.ssis.model.Task;
import io.flatbed.plugin.ssis.model.Variable;
import io.flatbed.plugin.ssis.support.Obstacle;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What is known of a package's variables as its tasks are gone through in order. */
public final class PackageState {
  /** What an Expression Task holds: a variable, and its new value. */
  public static final Pattern ASSIGNMENT = Pattern.compile("(?s)\\s*@\\[?([^]=]+?)]?\\s*:?=(.*)");

  private static final int MOST_EVALUATIONS = 100_000;

  final SsisPackage source;
  final ProjectDraft project;
  final Map<Variable, Value> assigned = new HashMap<>();

  /** What Expression Tasks have set. */
  final Map<Variable, Syntax> definitions = new HashMap<>();

  final Set<Variable> evaluating = new HashSet<>();
  final Set<String> parametersUsed = new HashSet<>();

  /** For each cache, the query that has filled it. */
  final Map<ConnectionManager, Scope.Cache> caches = new HashMap<>();

  /** How tasks refer to the variables that they set. Their stored values mean nothing. */
  private final Set<String> written;

  private int evaluations;

  public PackageState(SsisPackage source, ProjectDraft project) {
    this.source = source;
    this.project = project;
    written = writtenIn(source.root());
  }

  /** Whether anything has depended on one of the package's own parameters. */
  public boolean hasUsed(String parameter) {
    return parametersUsed.contains("$Package::" + parameter);
  }

  /** Counts hold only until the next data flow. */
  public void forgetCounts() {
    assigned.values().removeIf(value -> value.text().placeholders().contains("read"));
  }

  /** Variables that each use the last one twice would otherwise take for ever. */
  void spend() {
    if (++evaluations > MOST_EVALUATIONS) {
      throw new Obstacle(
          "A variable", "its variables use each other too often; write its value out");
    }
  }

  boolean isWritten(Variable variable) {
    return written.stream().anyMatch(variable::goesBy);
  }

  static Set<String> writtenIn(Task task) {
    Set<String> written = new HashSet<>();
    if (task.isDisabled()) {
      return written;
    }
    task.outputs().forEach(output -> written.add(output.variable()));
    for (String property : List.of("Expression", "InitExpression", "AssignExpression")) {
      Matcher assignment = ASSIGNMENT.matcher(task.settings().text(property));
      if (assignment.matches()) {
        written.add(assignment.group(1));
      }
    }
    for (Component component : task.flow().components()) {
      written.add(component.settings().text("VariableName"));
      Pattern.compile(",")
          .splitAsStream(component.settings().text("ReadWriteVariables"))
          .map(String::strip)
          .forEach(written::add);
    }
    written.remove("");
    Stream.concat(task.children().stream(), task.handlers().stream())
        .map(PackageState::writtenIn)
        .forEach(written::addAll);
    return written;
  }
}
