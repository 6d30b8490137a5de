package io.flatbed.plugin.rules.spi;

import io.flatbed.api.Context;
import io.flatbed.api.convert.Conversion;
import io.flatbed.api.convert.Converter;
import io.flatbed.api.data.Column;
import io.flatbed.api.data.Origin;
import io.flatbed.api.data.Type;
import io.flatbed.api.data.Values;
import io.flatbed.api.problem.PipelineException;
import io.flatbed.api.problem.Problem;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Brings terms to the types that an operation needs. Text goes through the one conversion. */
public final class Coercion {
  private static final Pattern NUMBER = Pattern.compile("-?\\d{1,38}(\\.\\d{1,38})?");

  private final Context context;
  private final LocalDateTime now;

  public Coercion(Context context) {
    this.context = context;
    now = LocalDateTime.parse(context.placeholders().value("time:yyyy-MM-dd'T'HH:mm:ss"));
  }

  /** The second at which the delivery began, which is the same in all its passes. */
  LocalDateTime now() {
    return now;
  }

  long firstLine(Origin origin) {
    return context.firstLine(origin);
  }

  /** The term as a kind; any number passes for another. */
  public Term to(Type.Kind kind, Term term) {
    if (term.kind() == kind || (kind.isNumeric() && term.kind().isNumeric())) {
      return term;
    } else if (term.equals(Term.NULL)) {
      return new Term(term.name(), kind, term.origin(), false, term.evaluator());
    } else if (kind == Type.Kind.TEXT) {
      return Term.strict(term.name(), kind, List.of(term), values -> Values.spell(values.get(0)));
    } else if (kind == Type.Kind.TIMESTAMP && term.kind() == Type.Kind.DATE) {
      return Term.strict(
          term.name(), kind, List.of(term), values -> ((LocalDate) values.get(0)).atStartOfDay());
    } else if (term.kind() != Type.Kind.TEXT) {
      throw new PipelineException(
          term.name() + " is " + term.kind() + ", where " + kind + " is needed");
    }
    Type type = Type.of(kind.isNumeric() ? Type.Kind.DECIMAL : kind);
    Converter converter =
        context.converter(
            new Column(0, term.name(), Type.TEXT, false),
            Conversion.strict(term.name(), type, type.toString(), List.of()));
    if (term.origin() == Term.Origin.LITERAL) {
      String spelled = converter.constant(String.valueOf(term.constant()));
      return spelled == null
          ? to(kind, Term.NULL)
          : Term.literal(type.kind(), Term.read(kind, spelled));
    }
    return new Term(
        term.name(),
        type.kind(),
        Term.Origin.COMPUTED,
        term.absent(),
        row -> {
          String spelled =
              term.of(row) instanceof String text
                  ? converter.convert(text, EvaluationException::new)
                  : null;
          return spelled == null ? null : Term.read(kind, spelled);
        });
  }

  /** The terms as the one kind that they have in common; text gives way to any other. */
  public List<Term> alike(List<Term> terms) {
    Set<Type.Kind> kinds =
        terms.stream()
            .map(Term::kind)
            .filter(kind -> kind != Type.Kind.TEXT)
            .collect(Collectors.toCollection(TreeSet::new));
    Type.Kind common =
        kinds.contains(Type.Kind.TIMESTAMP)
            ? Type.Kind.TIMESTAMP
            : kinds.stream().findFirst().orElse(Type.Kind.TEXT);
    return terms.stream().map(term -> to(common, term)).toList();
  }

  /** The kind of a result that may be any of these terms, which are alike. */
  static Type.Kind widest(List<Term> terms) {
    boolean mixed =
        terms.stream().map(Term::kind).distinct().count() > 1
            || terms.get(0).kind() == Type.Kind.FLOAT;
    return mixed ? Type.Kind.DECIMAL : terms.get(0).kind();
  }

  /**
   * Refuses two values of a column of text if they are numbers that would be in another order as
   * such.
   */
  public static Optional<Problem> misordered(Term term, Object left, Object right) {
    boolean differs =
        term.origin() == Term.Origin.COLUMN
            && left instanceof String one
            && right instanceof String other
            && NUMBER.matcher(one).matches()
            && NUMBER.matcher(other).matches()
            && Integer.signum(one.compareTo(other))
                    * new BigDecimal(one).compareTo(new BigDecimal(other))
                < 0;
    return differs
        ? Optional.of(
            Problem.of(
                    "untyped-numbers",
                    "has numbers that are compared as text, so that 9 comes after 10; ask whoever"
                        + " runs this feed")
                .withAdvice(
                    "give %s a type in map-headers, or write NUMBER(%s) or TEXT(%s)"
                        .formatted(term.name(), term.name(), term.name())))
        : Optional.empty();
  }

  /** Orders two values of one kind. */
  @SuppressWarnings("unchecked") // Each kind's class is comparable with itself.
  public static int compare(Object left, Object right) {
    return left instanceof OffsetDateTime moment
        ? OffsetDateTime.timeLineOrder().compare(moment, (OffsetDateTime) right)
        : ((Comparable<Object>) left).compareTo(right);
  }
}
