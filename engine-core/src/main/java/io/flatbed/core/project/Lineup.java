package io.flatbed.core.project;

import io.flatbed.api.problem.Spelling;
import io.flatbed.core.config.Pipeline;
import io.flatbed.engine.Diagnostic;
import io.flatbed.engine.Place;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Some pipelines at one moment, and how they fit together. */
public final class Lineup {
  private final SortedMap<Path, Member> byFile = new TreeMap<>();
  private final Map<String, List<Member>> byName;
  private final Map<Member, List<Diagnostic>> mistakes = new ConcurrentHashMap<>();

  Lineup(Collection<Member> members) {
    members.forEach(member -> byFile.put(member.file, member));
    byName =
        byFile.values().stream()
            .collect(Collectors.groupingBy(Member::name, TreeMap::new, Collectors.toList()));
  }

  /** The same, with one more or in place of its former self. */
  Lineup with(Member member) {
    return new Lineup(Stream.concat(byFile.values().stream(), Stream.of(member)).toList());
  }

  public Optional<Member> at(Path file) {
    return Optional.ofNullable(byFile.get(file));
  }

  Optional<Member> named(String name) {
    return byName.getOrDefault(name, List.of()).stream().findFirst();
  }

  Collection<Member> members() {
    return byFile.values();
  }

  public Set<String> names() {
    return byName.keySet();
  }

  /** Each after its needs, and otherwise by name. */
  public List<Member> inOrder() {
    Set<Member> ordered = new LinkedHashSet<>();
    Set<Member> met = new HashSet<>();
    byName.values().forEach(namesakes -> namesakes.forEach(member -> place(member, met, ordered)));
    return List.copyOf(ordered);
  }

  List<Member> needsOf(Member member) {
    return member.needs().stream()
        .flatMap(name -> byName.getOrDefault(name, List.of()).stream())
        .toList();
  }

  /** Its own, and those of its place among the others. */
  public List<Diagnostic> mistakesOf(Member member) {
    return mistakes.computeIfAbsent(
        member, any -> Stream.concat(member.mistakes().stream(), misfits(member)).toList());
  }

  /** It is ready to run. */
  public Optional<Pipeline> pipelineOf(Member member) {
    return member.pipeline().filter(any -> mistakesOf(member).isEmpty());
  }

  /** Whether one might move a file before the other has had it. */
  boolean mayRob(Member one, Member other) {
    return !one.file.equals(other.file) && (robs(one, other) || robs(other, one));
  }

  /** Why a pipeline cannot run beside some others, if it cannot. */
  Optional<String> rivalry(Member member, Collection<Member> others) {
    return others.stream()
        .filter(
            other ->
                member.selection().isPresent()
                    && member.selection().equals(other.selection())
                    && mayRob(member, other))
        .findFirst()
        .map(
            other ->
                "%s and %s take the same files, and the first to archive one would keep it from the other; give them globs or match of their own, or give one pipeline both sinks"
                    .formatted(member.name(), other.name()));
  }

  private boolean robs(Member mover, Member other) {
    return mover.pipeline().filter(pipeline -> pipeline.files().movesFiles()).isPresent()
        && way(mover, other, new HashSet<>()).isEmpty();
  }

  private Stream<Diagnostic> misfits(Member member) {
    List<String> found = new ArrayList<>();
    for (Member namesake : byName.getOrDefault(member.name(), List.of())) {
      if (!namesake.file.equals(member.file)) {
        found.add(
            namesake.file + " is also named " + member.name() + "; give each a name of its own");
      }
    }
    for (String need : member.needs()) {
      if (!byName.containsKey(need)) {
        found.add(
            "needs "
                + need
                + ", which is no pipeline of this project that can be read; "
                + Spelling.hint(need, names()));
      }
    }
    way(member, member, new HashSet<>())
        .ifPresent(circle -> found.add(circle + ", so none could ever run; take one need out"));
    return found.stream()
        .map(
            message ->
                new Diagnostic(
                    Diagnostic.Kind.MISTAKE, new Place(member.file.toString(), 0), message));
  }

  /** The needs that lead from one to another, in words. */
  private Optional<String> way(Member from, Member to, Set<Member> met) {
    for (Member need : needsOf(from)) {
      Optional<String> rest =
          need.file.equals(to.file)
              ? Optional.of(to.name())
              : met.add(need) ? way(need, to, met) : Optional.empty();
      if (rest.isPresent()) {
        return Optional.of(from.name() + " needs " + rest.get());
      }
    }
    return Optional.empty();
  }

  private void place(Member member, Set<Member> met, Set<Member> ordered) {
    if (met.add(member)) {
      needsOf(member).forEach(need -> place(need, met, ordered));
      ordered.add(member);
    }
  }
}
