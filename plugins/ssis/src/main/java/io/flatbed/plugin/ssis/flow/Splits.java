package io.flatbed.plugin.ssis.flow;

import io.flatbed.plugin.ssis.draft.Options;
import io.flatbed.plugin.ssis.draft.Step;
import io.flatbed.plugin.ssis.expression.Formula;
import io.flatbed.plugin.ssis.model.Component.Port;
import io.flatbed.plugin.ssis.model.DataType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Conditional Split, which gives each row to the first output whose condition it meets. */
final class Splits {
  private static final Pattern EQUALITY = Pattern.compile("(\\w+) == (\"[^\"\\\\]*\"|[1-9]\\d*|0)");

  private Splits() {}

  static List<Visit.Exit> split(Visit visit) {
    Expressions expressions = new Expressions(visit);
    List<Port> cases =
        visit.component().results().stream()
            .filter(output -> !output.settings().isSet("IsDefaultOut"))
            .sorted(Comparator.comparingInt(output -> output.settings().number("EvaluationOrder")))
            .toList();
    if (cases.isEmpty()) {
      return visit.onward("nothing, since it has no condition");
    }
    List<Formula> earlier = new ArrayList<>();
    List<Formula> exclusive = new ArrayList<>();
    for (Port output : cases) {
      Formula condition =
          known(
              expressions.translate(
                  output
                      .settings()
                      .text(
                          output.settings().text("Expression").isBlank()
                              ? "FriendlyExpression"
                              : "Expression"),
                  ""),
              output,
              earlier,
              visit);
      exclusive.add(
          Stream.concat(
                  earlier.stream()
                      .filter(other -> !excludeEachOther(other, condition))
                      .map(Formula::not),
                  Stream.of(condition))
              .reduce(Formula::and)
              .orElseThrow());
      earlier.add(condition);
    }
    Formula otherwise = earlier.stream().reduce(Formula::or).orElseThrow().not();
    visit
        .route()
        .complements
        .put(otherwise.code(), exclusive.stream().map(Formula::code).collect(Collectors.toSet()));
    visit.scope().item().became("conditions, in when or filter");
    return visit.component().results().stream()
        .map(
            output -> {
              int way = cases.indexOf(output);
              return new Visit.Exit(
                  output,
                  visit
                      .row()
                      .turning(
                          new Row.Turn(
                              visit.component().id(),
                              way,
                              cases.size() + 1,
                              way < 0 ? otherwise : exclusive.get(way))));
            })
        .toList();
  }

  /** A condition that is null was an error, where Flatbed would filter the row out. */
  private static Formula known(Formula condition, Port output, List<Formula> earlier, Visit visit) {
    if (!condition.isNullable()) {
      return condition;
    } else if (output.settings().text("errorRowDisposition").equals("IgnoreFailure")) {
      return Formula.whole("COALESCE(" + condition.code() + ", false)", DataType.BOOLEAN, false);
    } else if (earlier.stream()
        .noneMatch(other -> other.nullIf().containsAll(condition.nullIf()))) {
      Formula decided =
          Stream.concat(earlier.stream(), Stream.of(condition.isNull().not()))
              .reduce(Formula::or)
              .orElseThrow();
      visit
          .row()
          .steps
          .add(
              new Step(
                  "assert",
                  Options.of("that", decided.code())
                      .with(
                          "message",
                          "lacks a value that " + output.name() + " goes by; fill it in")));
    }
    return condition;
  }

  private static boolean excludeEachOther(Formula one, Formula other) {
    Matcher left = EQUALITY.matcher(one.code());
    Matcher right = EQUALITY.matcher(other.code());
    return left.matches()
        && right.matches()
        && left.group(1).equals(right.group(1))
        && !left.group(2).equals(right.group(2));
  }
}
