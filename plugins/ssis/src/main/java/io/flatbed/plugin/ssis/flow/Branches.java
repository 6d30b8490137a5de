package io.flatbed.plugin.ssis.flow;

import static java.util.stream.Collectors.joining;

import io.flatbed.plugin.ssis.draft.Difference;
import io.flatbed.plugin.ssis.draft.Options;
import io.flatbed.plugin.ssis.draft.PartDraft;
import io.flatbed.plugin.ssis.draft.SinkDraft;
import io.flatbed.plugin.ssis.draft.Step;
import io.flatbed.plugin.ssis.expression.Formula;
import io.flatbed.plugin.ssis.model.DataType;
import io.flatbed.plugin.ssis.sql.TableRef;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Sets a route's ways out as a person would: what they share once, and the rest under each sink.
 */
final class Branches {
  private Branches() {}

  static PartDraft of(Route route) {
    List<SinkDraft> sinks = new ArrayList<>(route.sinks);
    int shared = commonStart(sinks.stream().map(sink -> sink.steps).toList());
    List<Step> steps =
        new ArrayList<>(sinks.isEmpty() ? route.unfinished : sinks.get(0).steps.subList(0, shared));
    for (SinkDraft sink : sinks) {
      List<Step> own = sink.steps.subList(shared, sink.steps.size());
      List<String> conditions =
          own.stream().takeWhile(step -> step.is("filter")).map(Step::condition).toList();
      sink.when =
          conditions.stream()
              .map(code -> conditions.size() > 1 && code.contains("||") ? "(" + code + ")" : code)
              .collect(joining(" && "));
      sink.steps = merged(own.subList(conditions.size(), own.size()));
    }
    makeUpsert(steps, sinks, route);
    for (SinkDraft sink : sinks) {
      if (sinks.stream()
          .filter(other -> !other.equals(sink))
          .map(other -> other.when)
          .collect(Collectors.toSet())
          .equals(route.complements.get(sink.when))) {
        sink.when = "otherwise";
      }
    }
    return new PartDraft(route.input, route.source, merged(steps), sinks, route.queries);
  }

  /** How many first items some lists have in common. */
  static <T> int commonStart(List<List<T>> lists) {
    int shortest = lists.stream().mapToInt(List::size).min().orElse(0);
    return (int)
        IntStream.range(0, shortest)
            .takeWhile(
                index ->
                    lists.stream()
                        .allMatch(list -> list.get(index).equals(lists.get(0).get(index))))
            .count();
  }

  /**
   * To look a key up in a table, update the row if it is there and insert it if not, is an upsert.
   */
  private static void makeUpsert(List<Step> steps, List<SinkDraft> sinks, Route route) {
    if (sinks.size() != 2 || steps.isEmpty() || !steps.get(steps.size() - 1).is("lookup")) {
      return;
    }
    Map<String, Object> lookup = steps.get(steps.size() - 1).options().entries();
    SinkDraft update = sinks.get(sinks.get(0).mode().equals("update") ? 0 : 1);
    SinkDraft insert = sinks.get(1 - sinks.indexOf(update));
    SinkDraft.Target target = insert.target;
    if (target == null
        || update.target == null
        || !(lookup.get("take") instanceof Map<?, ?> take)
        || take.size() != 1
        || !(lookup.get("match") instanceof Map<?, ?> match)) {
      return;
    }
    String found = take.keySet().iterator().next().toString();
    Formula missed = Formula.column(found, DataType.TEXT, true).isNull();
    TableRef table = route.tablesLookedIn.get(found);
    if (table != null
        && sinks.stream().allMatch(sink -> sink.writes(target.connection(), table))
        && Objects.equals(
            lookup.get("connection"), insert.sink.options().entries().get("connection"))
        && insert.mode().equals("append")
        && insert.when.equals(missed.code())
        && update.when.equals(missed.not().code())
        && insert.steps.equals(update.steps)
        && target.columns().equals(update.target.columns())
        && target.columns().entrySet().containsAll(match.entrySet())
        && update.sink.options().entries().get("key") instanceof List<?> key
        && Set.copyOf(key).equals(match.keySet())) {
      steps.remove(steps.size() - 1);
      sinks.remove(update);
      insert.when = "";
      target.offered().remove(found);
      insert.sink.options().with("mode", "upsert").with("key", key).with("repeats", "last");
      insert.item.differs(Difference.UPSERT);
      update.item.became("one upsert with " + insert.item.name());
    }
  }

  /** Makes one step of neighbours of a kind, unless they have a column in common. */
  private static List<Step> merged(List<Step> steps) {
    List<Step> merged = new ArrayList<>();
    for (Step step : steps) {
      Step last = merged.isEmpty() ? null : merged.get(merged.size() - 1);
      Optional<Options> both =
          last == null || !last.is(step.name()) ? Optional.empty() : together(last, step);
      both.ifPresent(any -> merged.remove(merged.size() - 1));
      merged.add(new Step(step.name(), both.orElse(step.options())));
    }
    return merged;
  }

  private static Optional<Options> together(Step one, Step other) {
    if (one.name().matches("derive|set|check")) {
      return union(one.options(), other.options());
    }
    return one.is("map-headers")
            && Stream.of(one, other)
                .allMatch(step -> "keep".equals(step.options().entries().get("unknown")))
            && one.options().entries().get("columns") instanceof Options first
            && other.options().entries().get("columns") instanceof Options second
        ? union(first, second)
            .map(columns -> Options.none().withAll(one.options()).with("columns", columns))
        : Optional.empty();
  }

  private static Optional<Options> union(Options one, Options other) {
    return Collections.disjoint(one.entries().keySet(), other.entries().keySet())
        ? Optional.of(Options.none().withAll(one).withAll(other))
        : Optional.empty();
  }
}
