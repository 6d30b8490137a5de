package io.flatbed.plugin.ssis.scope;

import io.flatbed.api.option.Template;
import io.flatbed.plugin.ssis.draft.Difference;
import io.flatbed.plugin.ssis.draft.Findings;
import io.flatbed.plugin.ssis.draft.Naming;
import io.flatbed.plugin.ssis.draft.ProjectDraft;
import io.flatbed.plugin.ssis.expression.Evaluator;
import io.flatbed.plugin.ssis.expression.Parser;
import io.flatbed.plugin.ssis.expression.SqlExpressions;
import io.flatbed.plugin.ssis.expression.Syntax;
import io.flatbed.plugin.ssis.expression.Value;
import io.flatbed.plugin.ssis.model.ConnectionManager;
import io.flatbed.plugin.ssis.model.DataType;
import io.flatbed.plugin.ssis.model.Settings;
import io.flatbed.plugin.ssis.model.Task;
import io.flatbed.plugin.ssis.model.Variable;
import io.flatbed.plugin.ssis.sql.SqlScript;
import io.flatbed.plugin.ssis.support.Obstacle;
import io.flatbed.plugin.ssis.support.Texts;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * What one task or component sees.
 *
 * @param tasks those around it, from the nearest
 * @param item where its findings go
 */
public record Scope(PackageState state, List<Task> tasks, Findings.Item item) {
  private static final int MOST_NESTED_VARIABLES = 20;

  /** The query behind a cache, and for each of the cache's columns the query's. */
  public record Cache(String connection, SqlScript query, Map<String, String> columns) {}

  public Scope within(Task task, Findings.Item itsItem) {
    return new Scope(state, Stream.concat(Stream.of(task), tasks.stream()).toList(), itsItem);
  }

  public Scope at(Findings.Item part) {
    return new Scope(state, tasks, part);
  }

  public ProjectDraft project() {
    return state.project;
  }

  public void differs(Difference difference) {
    item.differs(difference);
  }

  /** The nearest loop over files. */
  public Optional<Task> loop() {
    return tasks.stream().filter(task -> task.kind() == Task.Kind.FILE_LOOP).findFirst();
  }

  public Variable variable(String reference) {
    return find(reference)
        .orElseThrow(
            () ->
                new Obstacle(
                    "A variable",
                    reference.startsWith("$Project")
                        ? "it needs " + reference + "; import the package from its project's folder"
                        : "it needs "
                            + reference
                            + ", which Flatbed has no value for; use another"));
  }

  /** A variable's value, with the stored values of parameters written in. */
  public Value value(String reference) {
    if (reference.matches("System::(\\w*StartTime)")) {
      differs(Difference.NOW);
      return Value.NOW;
    } else if (reference.matches("System::(Package|Task)Name")) {
      return Value.of(tasks.get(reference.contains("Task") ? 0 : tasks.size() - 1).name());
    }
    Variable variable = variable(reference);
    Optional<Value> running =
        loopValue(variable).or(() -> Optional.ofNullable(state.assigned.get(variable)));
    if (running.isPresent()) {
      return running.get();
    } else if (variable.secret()) {
      return new Value(Naming.secret(variable.shortName()), variable.type());
    } else if (definition(variable).isPresent()) {
      return evaluator().evaluate(inlined(new Syntax.VariableName(reference)));
    } else if (state.isWritten(variable)
        || variable.type().is(DataType.Kind.OTHER)
        || variable.name().startsWith("System::")) {
      throw new Obstacle(
          "A variable",
          "it needs "
              + variable.name()
              + ", which is set as the package runs; give that from values, or from a step");
    } else if (variable.isParameter()) {
      state.parametersUsed.add(variable.name());
      differs(Difference.STORED_VALUE);
    }
    return new Value(Texts.literal(variable.value()), variable.type());
  }

  /** The same, but that a parameter stays one: a variable of the project. */
  public Value adjustable(String reference) {
    Optional<Variable> parameter =
        find(reference)
            .filter(found -> found.isParameter() && !found.secret() && !found.value().isEmpty());
    parameter.ifPresent(found -> state.parametersUsed.add(found.name()));
    return parameter
        .map(
            found ->
                new Value(
                    project().variable(found.shortName(), Passwords.refuseIn(found.value())),
                    found.type()))
        .orElseGet(() -> value(reference));
  }

  /** An expression with each variable replaced by its own, where it has one. */
  public Syntax inlined(Syntax syntax) {
    state.spend();
    if (syntax instanceof Syntax.Cast cast) {
      return new Syntax.Cast(cast.type(), inlined(cast.operand()));
    } else if (syntax instanceof Syntax.Call call) {
      return new Syntax.Call(call.name(), call.arguments().stream().map(this::inlined).toList());
    }
    Optional<Variable> variable =
        syntax instanceof Syntax.VariableName name ? find(name.reference()) : Optional.empty();
    return variable
        .filter(found -> loopValue(found).isEmpty() && !state.assigned.containsKey(found))
        .flatMap(found -> definition(found).map(own -> nested(found, () -> inlined(own))))
        .orElse(syntax);
  }

  /** Gives a variable an expression, if that has only values that are known now. */
  public void define(String reference, Syntax syntax) {
    Syntax inlined = inlined(syntax);
    inlined.variables().forEach(this::value);
    forget(reference);
    find(reference).ifPresent(variable -> state.definitions.put(variable, inlined));
  }

  private Optional<Syntax> definition(Variable variable) {
    return variable.expression().isEmpty()
        ? Optional.ofNullable(state.definitions.get(variable))
        : Optional.of(Parser.parse(variable.expression()));
  }

  /** Works on a variable's expression, unless that leads back to it. */
  private <T> T nested(Variable variable, Supplier<T> work) {
    if (state.evaluating.size() == MOST_NESTED_VARIABLES || !state.evaluating.add(variable)) {
      throw new Obstacle(
          "A variable",
          variable.name() + " is defined by itself, or too indirectly; write its value out");
    }
    try {
      return work.get();
    } finally {
      state.evaluating.remove(variable);
    }
  }

  public void assign(String reference, Value value) {
    find(reference)
        .ifPresent(
            variable -> state.assigned.put(variable, new Value(value.text(), variable.type())));
  }

  public void forget(String reference) {
    find(reference).ifPresent(state.assigned::remove);
    find(reference).ifPresent(state.definitions::remove);
  }

  public void forgetAllSetIn(Task task) {
    PackageState.writtenIn(task).forEach(this::forget);
  }

  public Value evaluate(String expression) {
    return evaluator().evaluate(Parser.parse(expression));
  }

  /** A property, by its expression if it has one. */
  public Template text(Settings settings, String name) {
    String expression = settings.expressions().get(name);
    return expression == null ? Texts.literal(settings.text(name)) : evaluate(expression).text();
  }

  /**
   * Works out the expressions of all properties but some, which the caller asks for by {@link
   * #text}.
   */
  public Settings settle(Settings settings, String... changing) {
    Map<String, String> stored = new HashMap<>(settings.stored());
    Map<String, String> left = new HashMap<>(settings.expressions());
    left.keySet().retainAll(List.of(changing));
    settings.expressions().keySet().stream()
        .filter(name -> !left.containsKey(name))
        .forEach(name -> stored.put(name, constant(text(settings, name), name)));
    return new Settings(stored, left);
  }

  public static String constant(Template text, String what) {
    return Texts.constant(text)
        .orElseThrow(
            () ->
                new Obstacle(
                    "A property that changes",
                    "its "
                        + what
                        + " changes as the package runs; make a pipeline for each value"));
  }

  /** The SQL of a property, by its expression if it has one. */
  public SqlScript sql(Settings settings, String name) {
    String expression = settings.expressions().get(name);
    return expression == null
        ? SqlScript.of(Passwords.refuseIn(settings.text(name)))
        : sql(Parser.parse(expression));
  }

  public SqlScript sqlIn(String variable) {
    return sql(new Syntax.VariableName(variable));
  }

  /** A variable as the value of a parameter of SQL. */
  public Template parameter(String variable) {
    Syntax own = new Syntax.VariableName(variable);
    try {
      return Passwords.refuseIn(SqlScript.expression(adjustable(variable).text()));
    } catch (Obstacle noPlaceholder) {
      return Passwords.refuseIn(new SqlExpressions(evaluator()).value(inlined(own)));
    }
  }

  private SqlScript sql(Syntax syntax) {
    return new SqlExpressions(evaluator()).statement(inlined(syntax), Passwords::refuseIn);
  }

  /** A connection as a step names it: in a trial, not at all. */
  public String named(String connection) {
    return project().trial ? "" : connection;
  }

  /** SQL as the project is to have it. */
  public Template spell(SqlScript sql) {
    return sql.template(project().trial);
  }

  public ConnectionManager connection(List<String> references) {
    return references.stream()
        .flatMap(
            reference ->
                state.source.connections().stream()
                    .filter(connection -> connection.goesBy(reference)))
        .findFirst()
        .orElseThrow(
            () ->
                new Obstacle(
                    "A connection that is missing",
                    "its connection is not in the package; import the package from its project's"
                        + " folder, with the .conmgr files"));
  }

  public Map<ConnectionManager, Cache> caches() {
    return state.caches;
  }

  private Evaluator evaluator() {
    return new Evaluator(
        this::value, loop().map(task -> task.settings().text("FileSpec")).orElse(""));
  }

  private Optional<Variable> find(String reference) {
    return tasks.stream()
        .flatMap(task -> task.variables().stream())
        .filter(variable -> variable.goesBy(reference))
        .findFirst();
  }

  private Optional<Value> loopValue(Variable variable) {
    return loop()
        .filter(
            loop -> loop.outputs().stream().anyMatch(output -> variable.goesBy(output.variable())))
        .map(
            loop ->
                nested(
                    variable,
                    () ->
                        switch (loop.settings().number("FileNameRetrievalType")) {
                          case 1 -> Texts.FILE_NAME;
                          case 2 -> Texts.placeholder("file.stem");
                          default ->
                              Texts.concat(
                                  Texts.literal(
                                      constant(text(loop.settings(), "Directory"), "folder")
                                          .replaceFirst("\\\\*$", "\\\\")),
                                  Texts.FILE_NAME);
                        }))
        .map(text -> new Value(text, DataType.TEXT));
  }
}
