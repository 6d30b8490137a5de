package io.flatbed.core.project;

import io.flatbed.api.problem.PipelineException;
import io.flatbed.core.config.Pipeline;
import io.flatbed.core.run.PipelineRun;
import io.flatbed.core.run.Turn;
import io.flatbed.core.support.Failures;
import io.flatbed.core.wiring.Wiring;
import io.flatbed.engine.Cancellation;
import io.flatbed.engine.Diagnostic;
import io.flatbed.engine.Place;
import io.flatbed.engine.Run;
import io.flatbed.engine.RunListener;
import io.flatbed.engine.RunOptions;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Predicate;

/** Runs some pipelines once: each after its needs, and as many at once as the project allows. */
public final class ProjectRun {
  private final Wiring wiring;
  private final Roster roster;
  private final Lineup lineup;
  private final List<Member> chosen;
  private final Team team;
  private final List<Diagnostic> problems = new CopyOnWriteArrayList<>();

  /** Those that could not run, which no history says. */
  private final Set<Member> stopped = ConcurrentHashMap.newKeySet();

  public ProjectRun(Roster roster, List<Member> chosen, Wiring wiring) {
    this.wiring = wiring;
    this.roster = roster;
    this.chosen = chosen;
    lineup = roster.lineup();
    team = new Team(wiring, () -> chosen, stopped::contains);
  }

  /** Each is asked whether it is wanted as its turn comes. */
  public List<Diagnostic> run(
      RunOptions options,
      RunListener listener,
      Cancellation cancellation,
      Predicate<Member> isWanted) {
    Map<Member, CompletableFuture<Void>> ends = new HashMap<>();
    for (Member member : lineup.inOrder()) {
      ends.put(
          member,
          CompletableFuture.allOf(
                  lineup.needsOf(member).stream()
                      .map(ends::get)
                      .filter(Objects::nonNull)
                      .toArray(CompletableFuture<?>[]::new))
              .thenRunAsync(
                  () -> {
                    if (chosen.contains(member) && isWanted.test(member)) {
                      run(member, options, listener, cancellation);
                    }
                  },
                  wiring.threads));
    }
    try (team) {
      ends.values().forEach(CompletableFuture::join);
    }
    return problems.stream().distinct().toList();
  }

  private void run(
      Member member, RunOptions options, RunListener listener, Cancellation cancellation) {
    Optional<Pipeline> pipeline = lineup.pipelineOf(member);
    problems.addAll(lineup.mistakesOf(member));
    if (pipeline.isEmpty()
        || (pipeline.get().readsFiles() && pipeline.get().files().path() == null)) {
      return;
    } else if (team.lookout(member).timetable.isPaused()) {
      listener.waiting(member.name(), "is paused");
      return;
    }
    try (Turn turn = roster.turn().orElseThrow()) {
      lineup
          .rivalry(member, chosen)
          .ifPresent(
              why -> {
                throw new PipelineException(why);
              });
      turn.take();
      if (!cancellation.isCancelled()) {
        try (Run run =
            wiring
                .make(
                    PipelineRun.class,
                    pipeline.get(),
                    options,
                    listener,
                    team.peersOf(member, roster))
                .begin()) {
          if (options.force() || isDue(member, pipeline.get())) {
            run.deliverDue(cancellation);
          } else {
            listener.waiting(member.name(), "has run since its needs last loaded");
          }
        }
      }
    } catch (Throwable e) {
      stopped.add(member);
      problems.add(
          new Diagnostic(
              e instanceof PipelineException ? Diagnostic.Kind.MISTAKE : Diagnostic.Kind.FAILURE,
              new Place(member.name(), 0),
              Failures.describe(e)));
    }
  }

  /** Under its lock, so that two runs do not both find it due. */
  private boolean isDue(Member member, Pipeline pipeline) throws IOException {
    return !pipeline.timing().onlyAfterNeeds()
        || pipeline.readsFiles()
        || team.peersOf(member, roster).latestLoad().compareTo(team.lookout(member).latestLoad())
            > 0;
  }
}
