package io.flatbed.core.facade;

import io.flatbed.api.problem.PipelineException;
import io.flatbed.api.problem.Spelling;
import io.flatbed.core.config.yaml.InvalidPipelineException;
import io.flatbed.core.project.Histories;
import io.flatbed.core.project.Member;
import io.flatbed.core.project.ProjectRun;
import io.flatbed.core.project.ProjectWatch;
import io.flatbed.core.project.Roster;
import io.flatbed.core.project.Statuses;
import io.flatbed.core.project.Team;
import io.flatbed.core.project.test.ProjectTests;
import io.flatbed.core.wiring.Wiring;
import io.flatbed.engine.Cancellation;
import io.flatbed.engine.ConsoleOptions;
import io.flatbed.engine.Diagnostic;
import io.flatbed.engine.FeedStatus;
import io.flatbed.engine.Loaded;
import io.flatbed.engine.Project;
import io.flatbed.engine.ProjectHistory;
import io.flatbed.engine.RunListener;
import io.flatbed.engine.RunOptions;
import io.flatbed.engine.Settings;
import io.flatbed.engine.TestResult;
import io.flatbed.engine.Watch;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** The one {@link Project}. */
record DefaultProject(
    Path folder, Settings settings, Roster roster, Predicate<Member> isChosen, Wiring wiring)
    implements Project {

  @Override
  public Map<String, Loaded> pipelines() {
    Map<String, Loaded> all = new LinkedHashMap<>();
    chosen()
        .forEach(
            member ->
                all.put(
                    all.containsKey(member.name()) ? member.file().toString() : member.name(),
                    DefaultFeed.of(member, roster, wiring)));
    return Collections.unmodifiableMap(all);
  }

  @Override
  public Project only(Collection<String> names) {
    Set<String> known = roster.lineup().names();
    for (String name : names) {
      if (!known.contains(name)) {
        throw new PipelineException(
            "the project has no pipeline " + name + "; " + Spelling.hint(name, known));
      }
    }
    Set<String> wanted = Set.copyOf(names);
    return new DefaultProject(
        folder, settings, roster, member -> wanted.contains(member.name()), wiring);
  }

  @Override
  public List<Diagnostic> run(RunOptions options, RunListener listener, Cancellation cancellation) {
    return DefaultFeed.redacted(
        new ProjectRun(roster, chosen(), wiring)
            .run(options, listener, cancellation, member -> true),
        wiring);
  }

  @Override
  public Watch watch(RunListener listener) {
    return new ProjectWatch(List.of(new ProjectWatch.Choice(roster, isChosen)), listener, wiring);
  }

  @Override
  public List<FeedStatus> status() {
    try (Team team = new Team(wiring)) {
      Statuses statuses = new Statuses(roster, team, wiring);
      return chosen().stream().map(statuses::of).toList();
    }
  }

  @Override
  public void setPaused(boolean paused) throws IOException {
    try (Team team = new Team(wiring)) {
      Statuses statuses = new Statuses(roster, team, wiring);
      for (Member member : chosen()) {
        statuses.setPaused(member, paused);
      }
    }
  }

  @Override
  public void test(Consumer<TestResult> results, Cancellation cancellation) throws IOException {
    try {
      new ProjectTests(folder, settings, isChosen, wiring).run(results, cancellation);
    } catch (InvalidPipelineException e) {
      throw e.asPipelineException();
    }
  }

  @Override
  public String name() {
    String environment = roster.workspace().state().environment();
    return folder.getFileName() + (environment.isEmpty() ? "" : " (" + environment + ")");
  }

  @Override
  public Path stateFolder() throws IOException {
    return roster.workspace().state().shared();
  }

  @Override
  public ConsoleOptions console() {
    return roster.console();
  }

  @Override
  public ProjectHistory history() {
    return new Histories(roster, wiring);
  }

  @Override
  public String toString() {
    return folder.toString();
  }

  private List<Member> chosen() {
    return roster.lineup().inOrder().stream().filter(isChosen).toList();
  }
}
