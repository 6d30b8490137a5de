package io.flatbed.plugin.ssis.sql;

import static java.util.stream.Collectors.joining;

import io.flatbed.plugin.ssis.sql.Token.Kind;
import io.flatbed.plugin.ssis.support.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Respells the commonest T-SQL for the embedded database. */
final class TrialSql {
  private static final Map<String, String> FUNCTIONS =
      Map.of(
          "GETDATE",
          "NOW",
          "SYSDATETIME",
          "NOW",
          "ISNULL",
          "COALESCE",
          "LEN",
          "LENGTH",
          "CHARINDEX",
          "LOCATE",
          "REPLICATE",
          "REPEAT");

  private TrialSql() {}

  static List<Token> of(List<Token> tokens) {
    List<Token> respelled = new ArrayList<>();
    Cursor cursor = new Cursor(tokens);
    while (cursor.position() < tokens.size()) {
      int at = cursor.position();
      Token token = tokens.get(at);
      if (token.kind() == Kind.SPACE) {
        respelled.add(token);
        cursor.backTo(at + 1);
        continue;
      }
      cursor.hints();
      if (cursor.position() > at) {
        continue;
      }
      // TRUNCATE would commit there.
      respelled.add(
          cursor.take("truncate", "table")
              ? Token.of(Kind.WORD, "DELETE FROM")
              : respell(cursor.take(), cursor.peek()));
    }
    return respelled;
  }

  private static Token respell(Token token, Token next) {
    if (token.kind() == Kind.VALUE) {
      return new Token(
          Kind.VALUE,
          token.text(),
          Texts.mapLiterals(
              token.bound(),
              text -> of(Token.split(text)).stream().map(Token::text).collect(joining())));
    } else if (token.kind() == Kind.NAME) {
      return Token.of(Kind.NAME, '"' + token.content().replace("\"", "\"\"") + '"');
    } else if (token.is("go")) {
      return Token.of(Kind.SYMBOL, ";");
    }
    return token.kind() == Kind.WORD && next.is("\\(")
        ? Token.of(
            Kind.WORD, FUNCTIONS.getOrDefault(token.text().toUpperCase(Locale.ROOT), token.text()))
        : token;
  }
}
