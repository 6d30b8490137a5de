package io.flatbed.core.project;

import com.google.common.collect.Collections2;
import com.google.common.collect.Comparators;
import io.flatbed.api.problem.PipelineException;
import io.flatbed.core.config.Pipeline;
import io.flatbed.core.config.yaml.InvalidPipelineException;
import io.flatbed.core.run.FeedWatch;
import io.flatbed.core.support.Failures;
import io.flatbed.core.wiring.Wiring;
import io.flatbed.engine.Cancellation;
import io.flatbed.engine.FeedStatus;
import io.flatbed.engine.RunListener;
import io.flatbed.engine.RunOptions;
import io.flatbed.engine.Watch;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Predicate;

/**
 * Watches pipelines. One thread polls them in turn, since most have nothing to do; whenever it is
 * kept by one, another takes over the rest.
 */
public final class ProjectWatch implements Watch {
  private static final Duration SHORTEST_POLL = Duration.ofMillis(10);
  private static final Duration PATIENCE = Duration.ofMillis(20);
  private static final long BETWEEN_REFRESHES = Duration.ofSeconds(2).toNanos();

  /** Those of a roster that are to be watched. */
  public record Choice(Roster roster, Predicate<Member> isChosen) {}

  private static final class Watched {
    final Member member;
    final FeedWatch watch;
    final long poll;
    long nextLook;
    volatile boolean isBusy;

    Watched(Member member, FeedWatch watch, Duration poll) {
      this.member = member;
      this.watch = watch;
      this.poll = Comparators.max(poll, SHORTEST_POLL).toNanos();
    }
  }

  private final List<Choice> choices;
  private final RunListener listener;
  private final Wiring wiring;
  private final Team team;
  private final Map<Path, Watched> byFile = new ConcurrentSkipListMap<>();
  private final Queue<Watched> toLookAt = new ConcurrentLinkedQueue<>();

  private List<Lineup> taken = List.of();

  public ProjectWatch(List<Choice> choices, RunListener listener, Wiring wiring) {
    this.choices = choices;
    this.listener = listener;
    this.wiring = wiring;
    team =
        new Team(
            wiring,
            () -> Collections2.transform(byFile.values(), watched -> watched.member),
            this::isAboutToRun);
  }

  /** Takes up every pipeline now, and throws if one cannot be watched. */
  public Watch requiringAll() throws IOException {
    for (Choice choice : choices) {
      for (Member member : chosen(choice)) {
        if (member.pipeline().filter(FeedWatch::wouldRun).isEmpty()) {
          throw new PipelineException(
              "the pipeline "
                  + member.name()
                  + " has no files to watch; add files: inbox/*.csv or a schedule, or use run");
        }
        takeUp(member, choice.roster());
      }
    }
    return this;
  }

  @Override
  public void run(Cancellation stop) throws InterruptedException {
    long start = System.nanoTime();
    long nextRefresh = 0;
    Watched first = null;
    try {
      for (long wait = 0; !stop.await(Duration.ofNanos(wait)); ) {
        long now = System.nanoTime() - start;
        if (now >= nextRefresh) {
          refresh();
          nextRefresh = next(now, BETWEEN_REFRESHES);
        }
        boolean wasIdle = toLookAt.isEmpty();
        long nextLook = enqueue(now);
        if (!toLookAt.isEmpty() && (wasIdle || toLookAt.peek() == first)) {
          wiring.threads.execute(() -> lookAtEach(stop));
        }
        first = toLookAt.peek();
        wait =
            Math.min(
                toLookAt.isEmpty() ? Long.MAX_VALUE : PATIENCE.toNanos(),
                Math.min(nextLook, nextRefresh) - (System.nanoTime() - start));
      }
    } finally {
      lookAtEach(stop);
      for (Watched watched : byFile.values()) {
        while (watched.isBusy) {
          Thread.sleep(PATIENCE.toMillis());
        }
        watched.watch.close();
      }
    }
  }

  @Override
  public List<FeedStatus> status() {
    return choices.stream()
        .flatMap(
            choice ->
                choice.roster().lineup().inOrder().stream()
                    .filter(choice.isChosen())
                    .map(new Statuses(choice.roster(), team, wiring)::of))
        .toList();
  }

  @Override
  public Map<String, String> waiting() {
    Map<String, String> reasons = new HashMap<>();
    byFile
        .values()
        .forEach(
            watched ->
                watched
                    .watch
                    .whyWaiting()
                    .ifPresent(why -> reasons.put(watched.member.name(), why)));
    return reasons;
  }

  /**
   * Gives the time of the next look. Equal polls fall together, so that the process wakes once for
   * them.
   */
  private long enqueue(long now) {
    long next = Long.MAX_VALUE;
    for (Watched watched : byFile.values()) {
      if (now >= watched.nextLook) {
        watched.nextLook = next(now, watched.poll);
        if (!watched.isBusy) {
          watched.isBusy = true;
          toLookAt.add(watched);
        }
      }
      next = Math.min(next, watched.nextLook);
    }
    return next;
  }

  private static long next(long now, long period) {
    return (now / period + 1) * period;
  }

  private void lookAtEach(Cancellation stop) {
    for (Watched watched; (watched = toLookAt.poll()) != null; ) {
      if (!stop.isCancelled()) {
        watched.watch.look(stop);
      }
      watched.isBusy = false;
    }
  }

  /** One that is at work stays as it is until a later time. */
  private void refresh() {
    choices.forEach(choice -> choice.roster().refresh());
    List<Lineup> lineups = choices.stream().map(choice -> choice.roster().lineup()).toList();
    if (lineups.equals(taken)) {
      return;
    }
    Map<Member, Roster> current = new LinkedHashMap<>();
    choices.forEach(
        choice -> chosen(choice).forEach(member -> current.put(member, choice.roster())));
    boolean isComplete = true;
    for (Watched old : List.copyOf(byFile.values())) {
      if (!current.containsKey(old.member) && old.isBusy) {
        isComplete = false;
      } else if (!current.containsKey(old.member)) {
        byFile.remove(old.member.file);
        old.watch.close();
      }
    }
    team.keepOnly(
        member ->
            lineups.stream()
                .anyMatch(lineup -> lineup.at(member.file).filter(member::equals).isPresent()));

    current.forEach(this::takeUpOrWarn);
    taken = isComplete ? lineups : List.of();
  }

  private void takeUpOrWarn(Member member, Roster roster) {
    try {
      if (!byFile.containsKey(member.file)) {
        takeUp(member, roster);
      }
    } catch (IOException | RuntimeException e) {

      wiring.warnings.warn(member.name() + " is not watched: " + Failures.describe(e));
    }
  }

  private void takeUp(Member member, Roster roster) throws IOException {
    Lineup lineup = roster.lineup();
    Pipeline pipeline =
        member
            .pipeline()
            .filter(any -> lineup.mistakesOf(member).isEmpty())
            .orElseThrow(
                () ->
                    new InvalidPipelineException(lineup.mistakesOf(member)).asPipelineException());
    lineup
        .rivalry(member, byFile.values().stream().map(other -> other.member).toList())
        .ifPresent(
            why -> {
              throw new PipelineException(why);
            });
    FeedWatch watch =
        wiring.make(
            FeedWatch.class, pipeline, RunOptions.DEFAULT, listener, team.peersOf(member, roster));
    byFile.put(member.file, new Watched(member, watch, pipeline.files().poll()));
  }

  private boolean isAboutToRun(Member need) throws IOException {
    Watched watched = byFile.get(need.file);
    return watched != null && watched.watch.isAboutToRun();
  }

  private static List<Member> chosen(Choice choice) {
    return choice.roster().lineup().members().stream().filter(choice.isChosen()).toList();
  }
}
