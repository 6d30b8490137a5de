package io.flatbed.plugin.ssis.sql;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A statement that prepares a table for a load, or else all the rest of a script. */
public record Statement(Kind kind, Optional<TableRef> table, SqlScript sql) {
  private static final String STARTS =
      ";|go|end|truncate|delete|set|use|if|drop|create|insert|update|exec|execute|dbcc|alter|print|declare|begin|merge";

  /** What it does. */
  public enum Kind {
    TRUNCATE,
    /** Of every row. */
    DELETE,
    DROP,
    CREATE,
    /** Of its identity. */
    RESEED,
    /** Only to its own session, which ends with it. */
    SETTING,
    OTHER
  }

  /** Splits off the statements that a script opens with, as far as they are known. */
  public static List<Statement> split(SqlScript script, String database) {
    List<Statement> statements = new ArrayList<>();
    Cursor cursor = script.cursor();
    while (!cursor.atEnd()) {
      int start = cursor.position();
      Optional<Statement> known =
          guarded(cursor, database, script)
              .filter(any -> cursor.atEnd() || cursor.peek().is(STARTS));
      if (known.isEmpty()) {
        statements.add(
            new Statement(Kind.OTHER, Optional.empty(), script.slice(start, Integer.MAX_VALUE)));
        break;
      }
      while (cursor.peek().is(";|go")) {
        cursor.take();
      }
      statements.add(
          new Statement(
              known.get().kind, known.get().table, script.slice(start, cursor.position())));
    }
    return statements;
  }

  public static SqlScript join(List<Statement> statements) {
    return SqlScript.concat(statements.stream().map(Statement::sql).toList());
  }

  /** It may stand under an IF that asks only whether its table is there. */
  private static Optional<Statement> guarded(Cursor cursor, String database, SqlScript script) {
    int start = cursor.position();
    if (!cursor.take("if")) {
      return plain(cursor, database, script);
    }
    cursor.take("not");
    if (!cursor.take("exists|object_id") || !cursor.brackets()) {
      return Optional.empty();
    }
    SqlScript question = script.slice(start, cursor.position());
    if (!cursor.take("is", "null")) {
      cursor.take("is", "not", "null");
    }
    boolean isBlock = cursor.take("begin");
    Optional<Statement> statement = plain(cursor, database, script);
    cursor.take(";");
    return statement.filter(
        found ->
            (!isBlock || cursor.take("end"))
                && found.table.filter(question::mentions).isPresent()
                && question.has("object_id|sys|sysobjects|information_schema"));
  }

  private static Optional<Statement> plain(Cursor cursor, String database, SqlScript script) {
    if (cursor.take("truncate", "table")) {
      return of(Kind.TRUNCATE, cursor, script);
    } else if (cursor.take("delete", "from") || cursor.take("delete")) {
      return of(Kind.DELETE, cursor, script);
    } else if (cursor.take("drop", "table", "if", "exists") || cursor.take("drop", "table")) {
      return of(Kind.DROP, cursor, script);
    } else if (cursor.take("dbcc", "checkident")) {
      return Optional.of(new Statement(Kind.RESEED, Optional.empty(), script))
          .filter(any -> cursor.brackets());
    } else if (cursor.take("create", "table")) {
      Optional<Statement> created =
          of(Kind.CREATE, cursor, script).filter(any -> cursor.brackets());
      while (cursor.take("on|textimage_on")) {
        cursor.name();
      }
      return created;
    }
    boolean isSetting =
        cursor.take("use")
            ? cursor.take().content().equalsIgnoreCase(database)
            : cursor.take("set", "nocount|ansi_nulls|quoted_identifier|ansi_padding", "on|off")
                || (cursor.take("set", "identity_insert")
                    && cursor.table().isPresent()
                    && cursor.take("on|off"));
    return Optional.of(new Statement(Kind.SETTING, Optional.empty(), script))
        .filter(any -> isSetting);
  }

  private static Optional<Statement> of(Kind kind, Cursor cursor, SqlScript script) {
    return cursor.table().map(table -> new Statement(kind, Optional.of(table), script));
  }
}
