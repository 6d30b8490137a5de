package io.flatbed.plugin.ssis.control;

import io.flatbed.plugin.ssis.draft.InputFile;
import io.flatbed.plugin.ssis.draft.Options;
import io.flatbed.plugin.ssis.draft.PipelineDraft;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A package's units, each after those that it needs. */
final class Plan {
  private final List<Unit> units = new ArrayList<>();

  void add(Unit unit) {
    units.add(unit);
  }

  /** A copy, so that units may go while it is gone through. */
  List<Unit> units() {
    return List.copyOf(units);
  }

  boolean has(Unit unit) {
    return units.contains(unit);
  }

  List<Unit> after(Unit unit) {
    return units.stream()
        .filter(other -> other.pipeline.ancestors().contains(unit.pipeline))
        .toList();
  }

  List<Unit> before(Unit unit) {
    Set<PipelineDraft> ancestors = unit.pipeline.ancestors();
    return units.stream().filter(other -> ancestors.contains(other.pipeline)).toList();
  }

  List<Unit> between(Unit first, Unit last) {
    return before(last).stream()
        .filter(other -> other.pipeline.ancestors().contains(first.pipeline))
        .toList();
  }

  /** The one unit right before another. */
  Optional<Unit> soleNeed(Unit unit) {
    List<PipelineDraft> needs = unit.pipeline.nearestNeeds();
    return units.stream().filter(other -> needs.equals(List.of(other.pipeline))).findFirst();
  }

  /** Those right after a unit. */
  List<Unit> followers(Unit unit) {
    return units.stream()
        .filter(
            other ->
                other.pipeline.needs.contains(unit.pipeline)
                    && other.pipeline.nearestNeeds().contains(unit.pipeline))
        .toList();
  }

  /** The one unit right after another. */
  Optional<Unit> soleFollower(Unit unit) {
    List<Unit> followers = followers(unit);
    return followers.size() == 1 ? Optional.of(followers.get(0)) : Optional.empty();
  }

  /** Takes a unit out, and keeps the order of those around it. */
  void remove(Unit unit) {
    units.remove(unit);
    for (Unit other : units) {
      if (other.pipeline.needs.remove(unit.pipeline)) {
        other.pipeline.needs.addAll(unit.pipeline.needs);
      }
    }
  }

  /** The same for one whose work another now does. */
  void hand(Unit unit, Unit to, String fate) {
    unit.job.item().became(fate);
    to.pipeline.members.addAll(unit.pipeline.members);
    to.pipeline.todo.addAll(unit.pipeline.todo);
    remove(unit);
  }

  /** Makes one delivery of some loads of files, if nothing has to come between them. */
  Optional<Unit> merge(List<Unit> loads) {
    Unit first = loads.get(0);
    List<InputFile> inputs =
        loads.stream().flatMap(load -> load.pipeline.inputs().stream()).distinct().toList();
    boolean fits =
        loads.stream()
                .allMatch(
                    load ->
                        load.pipeline.readsFiles()
                            && load.runsLike(first)
                            && !load.pipeline.pooled
                            && loads.stream()
                                .allMatch(
                                    other ->
                                        agree(load.pipeline.formats, other.pipeline.formats)
                                            && agree(load.pipeline.rejects, other.pipeline.rejects)
                                            && loads.containsAll(between(load, other))))
            && loads.stream()
                    .flatMap(load -> load.pipeline.connections().stream())
                    .distinct()
                    .count()
                <= 1
            && inputs.stream().allMatch(one -> inputs.stream().filter(one::overlaps).count() == 1);
    if (loads.size() > 1 && !fits) {
      return Optional.empty();
    }
    for (Unit load : loads.subList(1, loads.size())) {
      first.pipeline.parts.addAll(load.pipeline.parts);
      first.pipeline.formats.withAll(load.pipeline.formats);
      first.pipeline.rejects.withAll(load.pipeline.rejects);
      first.pipeline.needs.addAll(load.pipeline.needs);
      first.once |= load.once;
      first.perFile |= load.perFile;
      units.stream()
          .filter(other -> other.pipeline.needs.contains(load.pipeline))
          .forEach(other -> other.pipeline.needs.add(first.pipeline));
      hand(load, first, "a part");
      first.pipeline.needs.remove(first.pipeline);
    }
    return Optional.of(first);
  }

  private static boolean agree(Options one, Options other) {
    return one.entries().entrySet().stream()
        .allMatch(
            entry ->
                entry
                    .getValue()
                    .equals(other.entries().getOrDefault(entry.getKey(), entry.getValue())));
  }
}
