package io.flatbed.plugin.ssis.expression;

import io.flatbed.plugin.ssis.model.DataType;
import java.util.List;
import java.util.stream.Stream;

/** An expression of SSIS, parsed. */
public sealed interface Syntax {
  /** The variables that it refers to. */
  default Stream<String> variables() {
    if (this instanceof Call call) {
      return call.arguments().stream().flatMap(Syntax::variables);
    }
    return this instanceof Cast cast
        ? cast.operand().variables()
        : this instanceof VariableName name ? Stream.of(name.reference()) : Stream.empty();
  }

  /** A constant, spelled as Flatbed would. */
  record Constant(String text, DataType type) implements Syntax {}

  /** A null of some type. */
  record Null(DataType type) implements Syntax {}

  /** A column, by its lineage or its name. */
  record ColumnName(String reference) implements Syntax {}

  /** A variable or a parameter. */
  record VariableName(String reference) implements Syntax {}

  /** A function in capitals, or an operator. That of a choice is {@code ?}. */
  record Call(String name, List<Syntax> arguments) implements Syntax {
    Syntax argument(int index) {
      if (index >= arguments.size()) {
        throw Parser.obstacle(name + " lacks an argument");
      }
      return arguments.get(index);
    }
  }

  /** A conversion. */
  record Cast(DataType type, Syntax operand) implements Syntax {}
}
