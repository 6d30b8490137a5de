package io.flatbed.plugin.database.spi.session;

import io.flatbed.api.option.Placeholders;
import io.flatbed.api.option.Template;
import io.flatbed.plugin.database.spi.Dialect;
import io.flatbed.plugin.database.spi.SqlText;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** A statement, and the text for each of its parameters. */
public record Sql(String text, List<String> parameters) {
  private static final char SLOT = '\uFFFF';

  /** With its type said, it can also be asked whether it is null. */
  private static final String ID_OR_NULL = "NULLIF(CAST(? AS varchar(40)), '')";

  /** A statement with no parameters. */
  public static Sql of(String text) {
    return new Sql(text, List.of());
  }

  /** A user's script, with each placeholder bound as a parameter so that its value is never SQL. */
  public static List<Sql> script(Template script, Placeholders placeholders, Dialect dialect) {
    Iterator<String> names = requireBindable(script).placeholders().iterator();
    List<Sql> statements = new ArrayList<>();
    for (String statement : dialect.split(slotted(script))) {
      StringBuilder text = new StringBuilder();
      List<String> values = new ArrayList<>();
      for (int at = 0; at < statement.length(); at++) {
        char c = statement.charAt(at);
        if (c == SLOT) {
          String name = names.next();
          text.append(name.equals(Placeholders.CORRECTS) ? ID_OR_NULL : "?");
          values.add(placeholders.value(name));
        } else {
          text.append(c);
        }
      }
      statements.add(new Sql(text.toString(), values));
    }
    return statements;
  }

  /** Several such scripts, one after another. */
  public static List<Sql> scripts(
      List<Template> scripts, Placeholders placeholders, Dialect dialect) {
    return scripts.stream()
        .flatMap(script -> script(script, placeholders, dialect).stream())
        .toList();
  }

  /** Refuses a placeholder that stands where no parameter can. */
  public static Template requireBindable(Template script) {
    if (SqlText.masked(slotted(script)).chars().filter(c -> c == SLOT).count()
        != script.placeholders().size()) {
      throw new IllegalArgumentException(
          "a placeholder in SQL is bound as a parameter; take it out of its quotes or comment");
    }
    return script;
  }

  private static String slotted(Template script) {
    return script.fill(name -> String.valueOf(SLOT));
  }
}
