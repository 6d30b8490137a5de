package io.flatbed.plugin.rules.spi;

import io.flatbed.api.data.Schema;
import io.flatbed.api.data.Type;
import io.flatbed.api.problem.PipelineException;
import io.flatbed.api.problem.Problem;
import java.time.DateTimeException;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One use of a function, while it is being compiled.
 *
 * @param written for each argument in quotes, what stands between them
 */
record Call(
    String name, List<Term> arguments, List<String> written, Schema input, Coercion coercion) {
  /** The arguments as these kinds, of which there must be as many. */
  List<Term> as(Type.Kind... kinds) {
    if (arguments.size() != kinds.length) {
      throw new PipelineException(
          name + " takes " + kinds.length + " arguments, not " + arguments.size());
    }
    return IntStream.range(0, kinds.length)
        .mapToObj(index -> coercion.to(kinds[index], arguments.get(index)))
        .toList();
  }

  /** The arguments from one on, as one kind; there must be at least so many in all. */
  List<Term> alike(int from, int least) {
    if (arguments.size() < least) {
      throw new PipelineException(name + " takes at least " + least + " arguments");
    }
    return coercion.alike(arguments.subList(from, arguments.size()));
  }

  /** An argument that must be text in quotes. */
  String literal(int index) {
    if (index >= arguments.size() || arguments.get(index).origin() != Term.Origin.LITERAL) {
      throw new PipelineException(
          "argument " + (index + 1) + " of " + name + " must be text in quotes");
    }
    return String.valueOf(arguments.get(index).constant());
  }

  /** An argument that must be a pattern in quotes, read by some parser. */
  <T> T pattern(int index, Function<String, T> parser) {
    literal(index);
    try {
      return parser.apply(written.get(index));
    } catch (IllegalArgumentException e) {
      throw new PipelineException("the pattern of " + name + ": " + e.getMessage());
    }
  }

  /** The call's term, which is null if any of these arguments is. */
  Term gives(Type.Kind kind, List<Term> typed, Function<Arguments, @Nullable Object> function) {
    return Term.strict(
        name + "(...)",
        kind,
        typed,
        values -> {
          try {
            return function.apply(new Arguments(values));
          } catch (ArithmeticException | DateTimeException e) {
            throw new EvaluationException(
                Problem.of("out-of-range", name + " needs a whole number within its range"));
          }
        });
  }

  /** The call's term, for a function that deals with nulls itself. */
  Term givesDespiteNulls(Type.Kind kind, List<Term> results, Term.Evaluator evaluator) {
    return new Term(
        name + "(...)",
        kind,
        Term.Origin.COMPUTED,
        !results.isEmpty() && results.stream().allMatch(Term::absent),
        evaluator);
  }
}
