package io.flatbed.core.facade;

import io.flatbed.api.commit.Effect;
import io.flatbed.core.check.PipelineCheck;
import io.flatbed.core.config.Pipeline;
import io.flatbed.core.delivery.Preview;
import io.flatbed.core.history.HistorySearch;
import io.flatbed.core.inbox.Inbox;
import io.flatbed.core.project.Member;
import io.flatbed.core.project.Roster;
import io.flatbed.core.project.Team;
import io.flatbed.core.run.PastRejects;
import io.flatbed.core.run.Peers;
import io.flatbed.core.run.PipelineRun;
import io.flatbed.core.wiring.Wiring;
import io.flatbed.engine.BadRecordList;
import io.flatbed.engine.Cancellation;
import io.flatbed.engine.Diagnostic;
import io.flatbed.engine.Feed;
import io.flatbed.engine.HistoryPage;
import io.flatbed.engine.HistoryQuery;
import io.flatbed.engine.Loaded;
import io.flatbed.engine.Outline;
import io.flatbed.engine.Place;
import io.flatbed.engine.PreviewResult;
import io.flatbed.engine.Run;
import io.flatbed.engine.RunListener;
import io.flatbed.engine.RunOptions;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The one {@link Feed}. Each use of it is wired anew, so that no two share a state. */
record DefaultFeed(Pipeline pipeline, Member member, Roster roster, Wiring wiring) implements Feed {

  static Loaded of(Member member, Roster roster, Wiring wiring) {
    return roster
        .lineup()
        .pipelineOf(member)
        .<Loaded>map(
            pipeline -> new Loaded.Valid(new DefaultFeed(pipeline, member, roster, wiring)))
        .orElseGet(() -> new Loaded.Invalid(redacted(roster.lineup().mistakesOf(member), wiring)));
  }

  static List<Diagnostic> redacted(List<Diagnostic> all, Wiring wiring) {
    return all.stream()
        .map(
            found ->
                new Diagnostic(found.kind(), found.place(), wiring.secrets.redact(found.message())))
        .toList();
  }

  @Override
  public String name() {
    return pipeline.name();
  }

  @Override
  public Path file() {
    return member.file();
  }

  @Override
  public List<Effect> effects() {
    return pipeline.effects(Effect.class);
  }

  @Override
  public Run begin(RunOptions options, RunListener listener) throws IOException {
    return wiring.make(PipelineRun.class, pipeline, options, listener, peers()).begin();
  }

  @Override
  public List<Diagnostic> check() throws IOException {
    return Stream.concat(
            roster
                .rivalry(member)
                .map(
                    why ->
                        new Diagnostic(
                            Diagnostic.Kind.MISTAKE, new Place(file().toString(), 0), why))
                .stream(),
            wiring.makeToLook(PipelineCheck.class, pipeline, peers()).run().stream())
        .toList();
  }

  @Override
  public PreviewResult preview(int rows) throws IOException {
    return wiring.makeToLook(Preview.class, pipeline, peers()).of(null, rows);
  }

  @Override
  public PreviewResult preview(Path file, int rows) throws IOException {
    return wiring.makeToLook(Preview.class, pipeline, peers()).of(file, rows);
  }

  @Override
  public HistoryPage history(HistoryQuery query) throws IOException {
    return HistorySearch.page(wiring.history(pipeline.workspace()), query);
  }

  @Override
  public Optional<Run> awaitRun(RunOptions options, RunListener listener, Cancellation cancellation)
      throws IOException {
    return wiring.make(PipelineRun.class, pipeline, options, listener, peers()).await(cancellation);
  }

  @Override
  public Outline outline() {
    return new Outlines(wiring.secrets).of(pipeline);
  }

  @Override
  public void requireFittingName(String name) {
    new Inbox(pipeline, wiring.clock(), wiring.storesToLook(pipeline.workspace()))
        .requireFitting(name);
  }

  @Override
  public void copyRejects(String delivery, int number, OutputStream out) throws IOException {
    wiring.makeToLook(PastRejects.class, pipeline, peers()).copy(delivery, number, out);
  }

  @Override
  public BadRecordList badRecords(String delivery, int number, Path copy) throws IOException {
    return wiring.makeToLook(PastRejects.class, pipeline, peers()).index(delivery, number, copy);
  }

  @Override
  public String toString() {
    return name();
  }

  private Peers peers() {
    return new Team(wiring).peersOf(member, roster);
  }
}
