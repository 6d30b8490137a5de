package io.flatbed.core.project;

import io.flatbed.api.problem.FailedException;
import io.flatbed.api.report.Outcome;
import io.flatbed.api.report.Report;
import io.flatbed.core.config.Pipeline;
import io.flatbed.core.config.Timing;
import io.flatbed.core.disk.FileNames;
import io.flatbed.core.journal.Journal;
import io.flatbed.core.run.Lateness;
import io.flatbed.core.support.Failures;
import io.flatbed.core.wiring.Wiring;
import io.flatbed.engine.Diagnostic;
import io.flatbed.engine.FeedStatus;
import java.io.IOException;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Works out how pipelines stand, from the ends of their histories. */
public final class Statuses {
  private final Roster roster;
  private final Team team;
  private final Wiring wiring;
  private final Map<Member, Optional<Team.Hold>> holds = new HashMap<>();

  public Statuses(Roster roster, Team team, Wiring wiring) {
    this.roster = roster;
    this.team = team;
    this.wiring = wiring;
  }

  private record Verdict(FeedStatus.State state, String why, boolean needsSomeone) {}

  /** One whose state cannot be read has failed, and hides no other. */
  public FeedStatus of(Member member) {
    Optional<Report> last = Optional.empty();
    Verdict verdict;
    try {
      last = member.workspace.isPresent() ? team.lookout(member).newest() : last;
      verdict = verdict(member, last);
    } catch (IOException | FailedException e) {
      verdict = new Verdict(FeedStatus.State.FAILED, Failures.describe(e), true);
    }
    return new FeedStatus(
        member.name(),
        verdict.state(),
        wiring.secrets.redact(verdict.why()),
        verdict.needsSomeone(),
        last,
        member.pipeline().flatMap(this::next));
  }

  public void setPaused(Member member, boolean paused) throws IOException {
    if (member.workspace.isPresent()) {
      team.lookout(member).timetable.setPaused(paused);
    }
  }

  private Verdict verdict(Member member, Optional<Report> last) throws IOException {
    List<Diagnostic> mistakes = roster.lineup().mistakesOf(member);
    if (member.workspace.isPresent() && team.lookout(member).timetable.isPaused()) {
      return new Verdict(FeedStatus.State.PAUSED, "", false);
    } else if (!mistakes.isEmpty()) {
      return new Verdict(FeedStatus.State.FAILED, mistakes.get(0).toString(), true);
    }
    Lookout lookout = team.lookout(member);
    Outcome outcome = last.map(Report::outcome).orElse(Outcome.LOADED);
    if (outcome.exitCode() > 0) {
      return new Verdict(
          outcome == Outcome.REJECTED ? FeedStatus.State.REJECTED : FeedStatus.State.FAILED,
          firstProblem(last.orElseThrow()),
          true);
    } else if (lookout.left() == Journal.Left.PENDING) {
      return new Verdict(
          FeedStatus.State.FAILED,
          "an archive, an output or a notice is pending; run says which",
          true);
    }
    Optional<Lateness> late = lookout.lateness(member.pipeline().orElseThrow());
    if (late.isPresent()) {
      return new Verdict(FeedStatus.State.LATE, late.get().toString(), true);
    }
    return team.hold(member, roster, holds)
        .map(hold -> new Verdict(FeedStatus.State.HELD, hold.why(), hold.needsSomeone()))
        .orElseGet(
            () ->
                outcome == Outcome.PARTIAL
                    ? new Verdict(FeedStatus.State.PARTIAL, firstProblem(last.orElseThrow()), false)
                    : new Verdict(
                        last.isEmpty() ? FeedStatus.State.NEVER : FeedStatus.State.OK, "", false));
  }

  /** It has no values, since a board is seen by many. */
  private static String firstProblem(Report report) {
    return report.problems().stream()
        .findFirst()
        .map(
            found ->
                (report.file() == null
                        ? ""
                        : FileNames.restore(report.file()).getFileName()
                            + (found.line() > 0 ? ":" + found.line() : "")
                            + ": ")
                    + (found.problem().column() == null ? "" : found.problem().column() + ": ")
                    + found.problem().summary())
        .orElse("");
  }

  private Optional<OffsetDateTime> next(Pipeline pipeline) {
    Timing timing = pipeline.timing();
    ZoneId zone = timing.zone(wiring.clock());
    return Optional.ofNullable(timing.schedule() != null ? timing.schedule() : timing.due())
        .map(times -> OffsetDateTime.ofInstant(times.after(wiring.clock().instant(), zone), zone));
  }
}
