package io.flatbed.plugin.ssis.sql;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Steps through SQL, past its spaces and comments. */
final class Cursor {
  private static final Token END = Token.of(Token.Kind.SPACE, "");

  private final List<Token> tokens;
  private int at;

  Cursor(List<Token> tokens) {
    this.tokens = tokens;
  }

  Token peek() {
    int next = next();
    return next < tokens.size() ? tokens.get(next) : END;
  }

  Token take() {
    Token token = peek();
    at = Math.min(next() + 1, tokens.size());
    return token;
  }

  /** Takes all of these in turn, or none. */
  boolean take(String... words) {
    int start = at;
    for (String word : words) {
      if (!take().is(word)) {
        at = start;
        return false;
      }
    }
    return true;
  }

  boolean atEnd() {
    return next() == tokens.size();
  }

  int position() {
    return at;
  }

  void backTo(int position) {
    at = position;
  }

  /** Takes a name with its dots. A part that is left out, as in {@code db..t}, is empty. */
  List<String> name() {
    List<String> parts = new ArrayList<>();
    do {
      parts.add(peek().isName() ? take().content() : "");
    } while (take("\\."));
    return parts.get(parts.size() - 1).isEmpty() ? List.of() : parts;
  }

  Optional<TableRef> table() {
    return Optional.of(name())
        .filter(parts -> !parts.isEmpty() && parts.size() <= 3)
        .map(TableRef::new);
  }

  /** Takes what stands in brackets, if they open here. */
  boolean brackets() {
    if (!take("\\(")) {
      return false;
    }
    int depth = 1;
    while (depth > 0 && !atEnd()) {
      Token token = take();
      depth += token.is("\\(") ? 1 : token.is("\\)") ? -1 : 0;
    }
    return depth == 0;
  }

  /** Takes a table's hints, which change no row. */
  void hints() {
    int start = at;
    take("with");
    if (!take("\\(", "nolock|readuncommitted|tablock", "\\)")) {
      at = start;
    }
  }

  private int next() {
    int next = at;
    while (next < tokens.size() && tokens.get(next).kind() == Token.Kind.SPACE) {
      next++;
    }
    return next;
  }
}
