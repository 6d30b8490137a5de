package io.flatbed.core.project;

import com.google.common.collect.Comparators;
import io.flatbed.api.problem.FailedException;
import io.flatbed.api.problem.PipelineException;
import io.flatbed.api.report.Outcome;
import io.flatbed.api.report.Report;
import io.flatbed.core.config.Pipeline;
import io.flatbed.core.journal.Journal;
import io.flatbed.core.run.Peers;
import io.flatbed.core.run.Turn;
import io.flatbed.core.support.Failures;
import io.flatbed.core.wiring.Wiring;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * Pipelines that are run, watched or looked at together. It says what each must know of the others.
 */
public final class Team implements AutoCloseable {

  /** Whether a pipeline is to run before those that need it. */
  interface Agenda {
    boolean isAboutToRun(Member member) throws IOException;
  }

  /** Why a pipeline waits, and whether it will go on waiting unless somebody acts. */
  record Hold(String why, boolean needsSomeone) {}

  private final Wiring wiring;
  private final Supplier<Collection<Member>> atWork;
  private final Agenda agenda;
  private final Map<Member, Lookout> lookouts = new ConcurrentHashMap<>();

  Team(Wiring wiring, Supplier<Collection<Member>> atWork, Agenda agenda) {
    this.wiring = wiring;
    this.atWork = atWork;
    this.agenda = agenda;
  }

  /** For pipelines that each run by themselves. */
  public Team(Wiring wiring) {
    this(wiring, List::of, member -> false);
  }

  public Peers peersOf(Member member, Roster roster) {
    return new Peers() {
      @Override
      public Optional<String> hold() throws IOException {
        return Team.this.hold(member, roster, new HashMap<>()).map(Hold::why);
      }

      @Override
      public String latestLoad() throws IOException {
        String latest = "";
        for (Member need : roster.lineup().needsOf(member)) {
          latest = Comparators.max(latest, lookout(need).latestLoad());
        }
        return latest;
      }

      @Override
      public Optional<String> rivalFor(Path file) throws IOException {
        for (Member other : atWork.get()) {
          if (other.mayList(file)
              && roster.lineup().mayRob(member, other)
              && lookout(other).backlog(other.pipeline().orElseThrow(), this).lists(file)) {
            return Optional.of(other.name());
          }
        }
        return Optional.empty();
      }

      @Override
      public boolean awaits(Path file) throws IOException {
        for (Member other : roster.lineup().members()) {
          if (!other.file.equals(member.file)
              && other.mayList(file)
              && lookout(other).backlog(other.pipeline().orElseThrow(), this).awaits(file)) {
            return true;
          }
        }
        return false;
      }

      @Override
      public Optional<Turn> turn() {
        return roster.turn();
      }

      @Override
      public void close() {
        Team.this.close();
      }
    };
  }

  /** The answers so far are kept, since many may share a need. */
  Optional<Hold> hold(Member member, Roster roster, Map<Member, Optional<Hold>> byNeed)
      throws IOException {
    for (String name : member.needs()) {
      if (!roster.lineup().names().contains(name)) {
        return Optional.of(new Hold(name + " is no pipeline of this project", true));
      }
    }
    for (Member need : roster.lineup().needsOf(member)) {
      Optional<Hold> hold =
          byNeed.containsKey(need) ? byNeed.get(need) : holdBy(need, roster, byNeed);
      byNeed.put(need, hold);
      if (hold.isPresent()) {
        return hold;
      }
    }
    return Optional.empty();
  }

  Lookout lookout(Member member) {
    return lookouts.computeIfAbsent(
        member, any -> new Lookout(member.workspace.orElseThrow(), wiring));
  }

  /** Forgets those that have been read anew. */
  void keepOnly(Predicate<Member> isCurrent) {
    for (Member old : lookouts.keySet().stream().filter(isCurrent.negate()).toList()) {
      Optional.ofNullable(lookouts.remove(old)).ifPresent(Lookout::disconnect);
    }
  }

  /** Ends its connections. They are made again if need be. */
  @Override
  public void close() {
    lookouts.values().forEach(Lookout::disconnect);
  }

  /**
   * A file is in the inbox, then in the journal and then in the history, so it is looked for in
   * that order.
   */
  private Optional<Hold> holdBy(Member need, Roster roster, Map<Member, Optional<Hold>> byNeed)
      throws IOException {
    Optional<Pipeline> pipeline = roster.lineup().pipelineOf(need);
    if (pipeline.isEmpty()) {
      return Optional.of(new Hold(need.name() + " has a mistake", true));
    }
    Optional<Hold> further = hold(need, roster, byNeed);
    if (further.isPresent()) {
      return further;
    }
    Lookout lookout = lookout(need);
    boolean isAboutToRun = agenda.isAboutToRun(need);
    Optional<Path> waiting;
    try {
      waiting = lookout.firstNewFile(pipeline.get(), peersOf(need, roster));
    } catch (IOException | FailedException | PipelineException e) {
      return Optional.of(
          new Hold(
              "the inbox of "
                  + need.name()
                  + " cannot be listed: "
                  + wiring.secrets.redact(Failures.describe(e)),
              true));
    }
    boolean isUnfinished = lookout.left() == Journal.Left.UNFINISHED;
    Optional<Outcome> bad =
        lookout.newest().map(Report::outcome).filter(outcome -> outcome.exitCode() > 0);
    if (bad.isPresent()) {
      return Optional.of(
          new Hold(
              need.name() + (bad.get() == Outcome.REJECTED ? " was rejected" : " has failed"),
              true));
    } else if (waiting.isPresent()) {
      return Optional.of(
          new Hold(need.name() + " has yet to load " + waiting.get().getFileName(), false));
    } else if (isAboutToRun || isUnfinished) {
      return Optional.of(new Hold(need.name() + " has yet to finish", false));
    }
    return lookout.lateness(pipeline.get()).map(late -> new Hold(need.name() + " is late", true));
  }
}
