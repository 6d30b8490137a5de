package io.flatbed.plugin.ssis.control;

import io.flatbed.api.data.Names;
import io.flatbed.api.option.Template;
import io.flatbed.plugin.ssis.draft.Naming;
import io.flatbed.plugin.ssis.draft.Options;
import io.flatbed.plugin.ssis.expression.Parser;
import io.flatbed.plugin.ssis.expression.Value;
import io.flatbed.plugin.ssis.model.ConnectionManager;
import io.flatbed.plugin.ssis.model.DataType;
import io.flatbed.plugin.ssis.model.Settings;
import io.flatbed.plugin.ssis.model.Task;
import io.flatbed.plugin.ssis.scope.Database;
import io.flatbed.plugin.ssis.scope.FilePaths;
import io.flatbed.plugin.ssis.scope.PackageState;
import io.flatbed.plugin.ssis.scope.Scope;
import io.flatbed.plugin.ssis.sql.SqlScript;
import io.flatbed.plugin.ssis.sql.Statement;
import io.flatbed.plugin.ssis.support.Obstacle;
import io.flatbed.plugin.ssis.support.Texts;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;

/** Translates each task but a data flow. */
final class Actions {
  private static final String ARCHIVE = "../archive/";

  private final Set<String> valueNames = new HashSet<>();

  Action of(Job job) {
    Task task = job.task();
    Scope scope = job.scope();
    task.outputs().forEach(output -> scope.forget(output.variable()));
    return switch (task.kind()) {
      case SQL -> sql(task, scope);
      case FILE_SYSTEM -> move(task, scope);
      case MAIL -> Notices.mail(task, scope, job.handlesFailure());
      case PROCESS -> Notices.command(task, scope);
      case EXPRESSION -> assignment(job);
      case PACKAGE -> call(task, scope);
      case SCRIPT ->
          throw new Obstacle(
              task.title(),
              "it reads %s and sets %s; write it as a command, or as a plugin (docs/plugins.md)"
                  .formatted(
                      variables(task, "ReadOnlyVariables"), variables(task, "ReadWriteVariables")));
      default ->
          throw new Obstacle(
              task.title(),
              task.title().contains("Ftp")
                  ? "Flatbed reaches SFTP, S3 and Azure by a path (docs/places.md); use one, or a"
                      + " command"
                  : "Flatbed has nothing like it; do it in SQL, in a command, or in a plugin"
                      + " (docs/plugins.md)");
    };
  }

  private static String variables(Task script, String property) {
    return script.settings().text(property).isBlank()
        ? "no variable"
        : script.settings().text(property);
  }

  private Action sql(Task task, Scope scope) {
    Settings settings = scope.settle(task.settings(), "SqlStatementSource");
    ConnectionManager manager = scope.connection(List.of(settings.text("Connection")));
    SqlScript sql =
        switch (settings.text("SqlStmtSourceType")) {
          case "Variable" -> scope.sqlIn(settings.text("SqlStatementSource"));
          case "FileConnection" ->
              throw new Obstacle(
                  "SQL in a file",
                  "its SQL is in a file, which is not read; paste it under run, as sql");
          default -> scope.sql(settings, "SqlStatementSource");
        };
    if (sql.isEmpty()
        || (manager.type().equals("EXCEL")
            && sql.has("create|drop")
            && !sql.has("insert|update|select"))) {
      return nothing(scope, sql.isEmpty() ? "it has no SQL" : "a sink makes its own sheet");
    } else if (settings.isSet("IsStoredProc")
        || (manager.settings().isSet("Retain")
            && sql.has("tran|transaction|commit|rollback|#.*"))) {
      throw new Obstacle(
          "SQL that spans tasks",
          "it calls a procedure by name alone, or shares a transaction or a temporary table with"
              + " other tasks; put that SQL in before or after");
    }
    Database database = Database.of(manager, scope);
    sql =
        sql.bind(
            task.inputs().stream()
                .sorted(
                    Comparator.comparingInt(
                        input ->
                            input.name().matches("\\d{1,4}") ? Integer.parseInt(input.name()) : 0))
                .map(input -> Map.entry(input.name(), scope.parameter(input.variable())))
                .toList());
    if (task.outputs().isEmpty()) {
      return new Action.Sql(
          database.connection(), new ArrayList<>(Statement.split(sql, database.name())));
    } else if (task.outputs().size() > 1
        || !settings.text("ResultType").endsWith("SingleRow")
        || !sql.onlyReads()
        || !sql.givesOneColumn()) {
      throw new Obstacle(
          "SQL that sets variables",
          "it sets variables otherwise than from a query of one value; ask for each under values");
    }
    String variable = task.outputs().get(0).variable();
    String name =
        Naming.free(
            Naming.word(scope.variable(variable).shortName()).replaceAll("\\W", "_"),
            taken -> !valueNames.add(Names.key(taken)));
    scope.assign(variable, new Value(Texts.placeholder("value." + name), DataType.TEXT));
    Template text = scope.spell(sql);
    return new Action.Ask(
        name,
        scope.project().trial
            ? text
            : Options.of("sql", text).with("connection", database.connection()),
        sql);
  }

  private static Action move(Task task, Scope scope) {
    String operation = task.settings().text("TaskOperationType");
    if (operation.equals("CreateDirectory")) {
      return nothing(scope, "Flatbed makes the folders that it needs");
    } else if (!operation.matches("|(Copy|Move|Rename|Delete)File")
        || !task.settings().expressions().isEmpty()) {
      throw new Obstacle(task.title(), "it does more than put a file away; do it in a command");
    }
    boolean deletes = operation.equals("DeleteFile");
    Template archive = Texts.literal(ARCHIVE);
    if (operation.equals("RenameFile")) {
      try {
        Template name = Texts.lastName(path(task, "Destination", scope));
        archive =
            name.toString().matches("(?s).*(\\.|\\$\\{file\\.name}).*")
                    && !name.toString().startsWith(".")
                ? Texts.concat(archive, name)
                : archive;
      } catch (Obstacle nameUnknown) {
        scope.item().became("a file under its own name");
      }
    }
    return new Action.Move(
        path(task, "Source", scope), archive, operation.matches("|CopyFile"), deletes);
  }

  private static Template path(Task task, String end, Scope scope) {
    String given = task.settings().text("Task" + end + "Path");
    return task.settings().isSet("TaskIs" + end + "Variable")
        ? scope.value(given).text()
        : FilePaths.of(scope.connection(List.of(given)), scope);
  }

  /** A value that cannot be worked out stands in the way only of those who use it. */
  private static Action assignment(Job job) {
    Scope scope = job.scope();
    Matcher assignment = PackageState.ASSIGNMENT.matcher(job.task().settings().text("Expression"));
    if (assignment.matches()) {
      try {
        if (!job.start().conditions().isEmpty() || job.handlesFailure()) {
          throw new Obstacle("A condition", "it may not run");
        }
        scope.define(assignment.group(1), Parser.parse(assignment.group(2)));
        scope.item().became("a value, which is written in where it is used");
        return new Action.Nothing();
      } catch (Obstacle unknown) {
        scope.forget(assignment.group(1));
      }
    }
    return nothing(scope, "what uses its variable is left to do");
  }

  private static Action call(Task task, Scope scope) {
    Settings settings = scope.settle(task.settings());
    String name =
        settings.text("PackageName").isEmpty()
            ? Scope.constant(
                FilePaths.of(scope.connection(List.of(settings.text("Connection"))), scope),
                "package")
            : settings.text("PackageName");
    return new Action.Call(
        Texts.lastName(Texts.literal(name)).toString().replaceFirst("(?i)\\.dtsx$", ""),
        task.inputs().stream().map(Task.Binding::name).toList());
  }

  private static Action nothing(Scope scope, String why) {
    scope.item().became("nothing, since " + why);
    return new Action.Nothing();
  }
}
