package io.flatbed.plugin.ssis.control;

import io.flatbed.api.option.Template;
import io.flatbed.plugin.ssis.draft.Options;
import io.flatbed.plugin.ssis.draft.Step;
import io.flatbed.plugin.ssis.scope.Scope;
import io.flatbed.plugin.ssis.sql.SqlScript;
import io.flatbed.plugin.ssis.sql.Statement;
import java.util.List;

/** What a task comes to, before it has its place in a pipeline. */
sealed interface Action {
  /** Reads and writes rows. */
  record Load() implements Action {}

  /** Runs SQL. Statements leave the list as they become options of a table. */
  record Sql(String connection, List<Statement> statements) implements Action {
    SqlScript script() {
      return Statement.join(statements);
    }

    Step step(Scope scope) {
      return new Step(
          "sql",
          Options.none()
              .withAny("connection", scope.named(connection))
              .with("run", scope.spell(script())));
    }
  }

  /**
   * Sends a mail, or runs a program.
   *
   * @param attachment the old path of a file to send, or nothing
   */
  record Notice(Step step, String attachment) implements Action {}

  /** Moves, copies or deletes a file. */
  record Move(Template source, Template archive, boolean copies, boolean deletes)
      implements Action {}

  /** Asks the database for one value. */
  record Ask(String name, Object question, SqlScript sql) implements Action {}

  /** Runs another package. */
  record Call(String name, List<String> parameters) implements Action {}

  /** Has no effect that Flatbed needs. */
  record Nothing() implements Action {}

  /** Is left to do. */
  record Blocked() implements Action {}
}
