package io.flatbed.plugin.ssis.sql;

import io.flatbed.api.option.Template;
import io.flatbed.plugin.ssis.sql.Token.Kind;
import io.flatbed.plugin.ssis.support.Obstacle;
import io.flatbed.plugin.ssis.support.Texts;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A package's SQL, in which every changing value is bound, and none is pasted in. */
public final class SqlScript {
  /** XML cannot hold it. */
  private static final String SLOT = "\uFFFF";

  private static final String NOT_IN_A_DELIVERY =
      "commit|rollback|tran|transaction|create|alter|drop|use|backup|restore";
  private static final String WRITES =
      "insert|update|delete|merge|truncate|exec|execute|into|" + NOT_IN_A_DELIVERY;

  private final List<Token> tokens;

  SqlScript(List<Token> tokens) {
    this.tokens = List.copyOf(tokens);
  }

  public static SqlScript of(String sql) {
    return new SqlScript(Token.split(sql.replace("\r\n", "\n")));
  }

  /**
   * From SQL that an expression has put together.
   *
   * @param computed the SQL that some of its placeholders stand for
   */
  public static SqlScript of(Template sql, Map<String, Template> computed) {
    Iterator<String> names = sql.placeholders().iterator();
    List<Token> tokens = new ArrayList<>();
    for (Token token :
        of(Texts.mapLiterals(sql, text -> text.replace(SLOT, "")).fill(name -> SLOT)).tokens) {
      if (!token.text().contains(SLOT)) {
        tokens.add(token);
      } else if (token.kind() == Kind.STRING
          || (token.kind() == Kind.SYMBOL && awaitsValue(tokens))) {
        List<Template> pieces = new ArrayList<>();
        for (String piece : token.content().split(SLOT, -1)) {
          if (!pieces.isEmpty()) {
            pieces.add(Texts.placeholder(names.next()));
          }
          pieces.add(Texts.literal(piece));
        }
        tokens.add(value(expression(Texts.concat(pieces.toArray(Template[]::new)), computed)));
      } else {
        throw new Obstacle(
            "SQL that is put together",
            "a changing value stands in its SQL where no parameter can; do that in a stored"
                + " procedure");
      }
    }
    return new SqlScript(tokens);
  }

  private static boolean awaitsValue(List<Token> tokens) {
    List<Token> words = tokens.stream().filter(token -> token.kind() != Kind.SPACE).toList();
    int last = words.size() - 1;
    boolean isArgument =
        last > 0
            && words.get(last).isName()
            && words.get(last - 1).is("exec|execute|\\.")
            && tokens.get(tokens.size() - 1).kind() == Kind.SPACE
            && words.stream().anyMatch(word -> word.is("exec|execute"));
    return last >= 0 && (isArgument || words.get(last).is("[-+=<>(,]|between|and|select"));
  }

  private static Token value(Template bound) {
    return new Token(Kind.VALUE, "?", bound);
  }

  /**
   * Puts an {@link #expression} for each {@code ?} in turn or, if there is none, for each
   * {@code @name}.
   */
  public SqlScript bind(List<Map.Entry<String, Template>> values) {
    Iterator<Map.Entry<String, Template>> unused = values.iterator();
    boolean byName = parameters() == 0;
    if (!byName && parameters() != values.size()) {
      throw new Obstacle(
          "SQL parameters",
          "its SQL has %d parameters, and it binds %d; write each as a placeholder"
              .formatted(parameters(), values.size()));
    }
    List<Token> bound = new ArrayList<>();
    for (Token token : tokens) {
      bound.add(
          token.is("\\?")
              ? value(unused.next().getValue())
              : values.stream()
                  .filter(
                      given ->
                          byName && token.is("@" + Pattern.quote(given.getKey().replace("@", ""))))
                  .map(given -> value(given.getValue()))
                  .findFirst()
                  .orElse(token));
    }
    return new SqlScript(bound);
  }

  public long parameters() {
    return tokens.stream().filter(token -> token.is("\\?")).count();
  }

  public boolean isEmpty() {
    return tokens.stream().allMatch(token -> token.kind() == Kind.SPACE || token.is(";|go"));
  }

  /** Whether it has one of some words, given as a pattern. */
  public boolean has(String words) {
    return tokens.stream().anyMatch(token -> token.is(words));
  }

  public boolean onlyReads() {
    return has("select") && !has(WRITES);
  }

  /** Whether no comma or star stands between its first SELECT and its FROM, outside brackets. */
  public boolean givesOneColumn() {
    Cursor cursor = cursor();
    while (!cursor.atEnd() && !cursor.peek().is("from")) {
      if (!cursor.brackets() && cursor.take().is("[,*]")) {
        return false;
      }
    }
    return true;
  }

  /** Whether it may change or delete rows that are there. */
  public boolean changesRows() {
    return has("update|delete|merge|truncate|drop|exec|execute");
  }

  /** Whether each of its SELECTs gives a table's columns under their own names. */
  public boolean listsPlainColumns() {
    boolean isInList = false;
    for (Token token : tokens) {
      if (isInList && token.is("as|[(=+]")) {
        return false;
      }
      isInList = token.is("select") || (isInList && !token.is("from"));
    }
    return true;
  }

  /** Whether it can run inside a delivery's transaction. */
  public boolean fitsDelivery() {
    return !has(NOT_IN_A_DELIVERY);
  }

  public boolean mentions(TableRef table) {
    Pattern word = Pattern.compile("(?iU)(?<!\\w)" + Pattern.quote(table.table()) + "(?!\\w)");
    return tokens.stream()
        .anyMatch(
            token ->
                token.isName()
                    ? token.content().equalsIgnoreCase(table.table())
                    : token.kind() == Kind.STRING && word.matcher(token.text()).find());
  }

  /** Whether some name in it has three parts. */
  public boolean namesDatabase() {
    for (Cursor cursor = cursor(); !cursor.atEnd(); ) {
      if (!cursor.peek().isName()) {
        cursor.take();
      } else if (cursor.name().size() > 2) {
        return true;
      }
    }
    return false;
  }

  /** Whether it may take rows out of a table. */
  public boolean mayEmpty(TableRef table) {
    return has("delete|truncate|drop") && mentions(table);
  }

  Cursor cursor() {
    return new Cursor(tokens);
  }

  SqlScript slice(int from, int to) {
    return new SqlScript(tokens.subList(from, Math.min(to, tokens.size())));
  }

  static SqlScript concat(List<SqlScript> scripts) {
    return new SqlScript(scripts.stream().flatMap(script -> script.tokens.stream()).toList());
  }

  /** The one table that a query reads. */
  public Optional<TableRef> soleTable() {
    if (has("join|union|apply") || tokens.stream().filter(token -> token.is("from")).count() > 2) {
      return Optional.empty();
    }
    for (Cursor cursor = cursor(); !cursor.atEnd(); ) {
      if (cursor.take().is("from") && cursor.peek().isName()) {
        return cursor.table().filter(any -> !cursor.peek().is(",|\\("));
      }
    }
    return Optional.empty();
  }

  /** The table, if the query gives all its rows, and columns as they are. */
  public Optional<TableRef> wholeTable() {
    Cursor cursor = cursor();
    if (!cursor.take("select")) {
      return Optional.empty();
    }
    do {
      if (!cursor.take("\\*") && cursor.name().isEmpty()) {
        return Optional.empty();
      }
    } while (cursor.take(","));
    Optional<TableRef> table = cursor.take("from") ? cursor.table() : Optional.empty();
    cursor.hints();
    cursor.take(";");
    return table.filter(any -> cursor.atEnd());
  }

  /**
   * Without the {@code select * from (...) as refTable} that the Lookup's editor puts around it.
   */
  public SqlScript unwrapped() {
    Cursor cursor = cursor();
    if (cursor.take("select", "\\*", "from") && cursor.peek().is("\\(")) {
      int open = cursor.position();
      cursor.take();
      int start = cursor.position();
      cursor.backTo(open);
      cursor.brackets();
      int end = cursor.position() - 1;
      cursor.take("as");
      if (cursor.take().isName() && cursor.atEnd()) {
        return slice(start, end);
      }
    }
    return this;
  }

  /** As a pipeline has it; for a trial, with what the embedded database spells otherwise. */
  public Template template(boolean trial) {
    List<Template> declarations = new ArrayList<>();
    List<Template> pieces = new ArrayList<>();
    // A procedure takes no expression for an argument.
    boolean declares = has("exec|execute") && !has("go");
    for (Token token : trial ? TrialSql.of(tokens) : tokens) {
      Template piece = token.bound();
      if (declares && token.kind() == Kind.VALUE && piece.toString().matches("(?s)[A-Z]*\\(.*")) {
        String name = "@flatbed_" + (declarations.size() + 1);
        declarations.add(
            Texts.concat(
                Texts.literal("DECLARE " + name + " nvarchar(4000) = "),
                piece,
                Texts.literal(";\n")));
        piece = Texts.literal(name);
      }
      pieces.add(piece);
    }
    Template sql =
        Texts.concat(
            Stream.concat(declarations.stream(), pieces.stream()).toArray(Template[]::new));
    return Template.parse(Texts.spell(sql).strip().replaceFirst("(?i)^(?:;\\s*|go\\s+)+", ""));
  }

  /** Text, as an expression of SQL. */
  public static Template expression(Template text) {
    return expression(text, Map.of());
  }

  private static Template expression(Template text, Map<String, Template> computed) {
    List<Template> pieces = new ArrayList<>();
    for (Template.Part part :
        text.parts().isEmpty() ? List.of(new Template.Literal("")) : text.parts()) {
      pieces.add(Texts.literal(pieces.isEmpty() ? "" : ", "));
      pieces.add(
          part instanceof Template.Placeholder placeholder
              ? computed.getOrDefault(placeholder.name(), Texts.placeholder(placeholder.name()))
              : Texts.literal("N'" + ((Template.Literal) part).text().replace("'", "''") + "'"));
    }
    Template all = Texts.concat(pieces.toArray(Template[]::new));
    return text.parts().size() > 1
        ? Texts.concat(Texts.literal("CONCAT("), all, Texts.literal(")"))
        : all;
  }
}
