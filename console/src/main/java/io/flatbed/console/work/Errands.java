package io.flatbed.console.work;

import io.flatbed.api.problem.PipelineException;
import io.flatbed.console.access.Credentials;
import io.flatbed.engine.Amendments;
import io.flatbed.engine.DeliveryRequest;
import io.flatbed.engine.Diagnostic;
import io.flatbed.engine.Feed;
import io.flatbed.engine.Result;
import io.flatbed.engine.Run;
import io.flatbed.engine.RunOptions;
import io.flatbed.engine.Submission;
import java.io.IOException;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** What operators ask of a feed: one thing at a time, and the outcome of the latest. */
public final class Errands {
  /**
   * What came of one.
   *
   * @param remarks what no result says
   */
  public record Done(List<Result> results, List<Remark> remarks) {}

  public record Remark(boolean isTrouble, String words) {}

  public record Errand(
      String title, String by, OffsetDateTime began, CompletableFuture<Done> done) {
    /** The same, with its remarks put otherwise. */
    public Errand inWords(UnaryOperator<String> other) {
      return new Errand(
          title,
          by,
          began,
          done.isDone()
              ? done.thenApply(
                  ended ->
                      new Done(
                          ended.results(),
                          ended.remarks().stream()
                              .map(
                                  remark ->
                                      new Remark(remark.isTrouble(), other.apply(remark.words())))
                              .toList()))
              : new CompletableFuture<>());
    }
  }

  private interface Work {
    Done run(Feed feed) throws IOException;
  }

  private interface Delivering {
    void on(Run run) throws IOException;
  }

  private final Feeds feeds;
  private final Background background;
  private final Map<String, Errand> latest = new ConcurrentHashMap<>();

  public Errands(Feeds feeds, Background background) {
    this.feeds = feeds;
    this.background = background;
  }

  public Optional<Errand> latest(String feed) {
    return Optional.ofNullable(latest.get(feed));
  }

  public Errand runNow(String feed, String by) {
    return deliver(feed, "Run now", by, run -> run.deliverDue(background.stop()));
  }

  public Errand retry(String feed, String delivery, String by) {
    Submission again =
        new Submission(
            Credentials.newToken(), by, new Submission.RejectedFile(delivery), Amendments.NONE);
    return deliver(feed, "Retry", by, run -> run.deliver(again, background.stop()));
  }

  public Errand replay(String feed, String delivery, String by) {
    return deliver(
        feed,
        "Replay",
        by,
        run -> run.deliver(new DeliveryRequest.Replay(delivery), background.stop()));
  }

  public Errand check(String name, String by) {
    return begin(
        name,
        "Check",
        by,
        feed ->
            new Done(
                List.of(),
                Stream.concat(
                        Stream.of(new Remark(false, "The YAML has no mistakes.")),
                        feed.check().stream()
                            .map(
                                found ->
                                    new Remark(
                                        found.kind() != Diagnostic.Kind.NOTE, found.message())))
                    .toList()));
  }

  private Errand deliver(String name, String title, String by, Delivering delivering) {
    return begin(
        name,
        title,
        by,
        feed -> {
          Activity.Heard heard = feeds.activity().listen(RunOptions.DEFAULT);
          Optional<Run> turn = feed.awaitRun(RunOptions.DEFAULT, heard, background.stop());
          try (Run run =
              turn.orElseThrow(
                  () ->
                      new PipelineException(
                          "the console is stopping; ask again once it is back"))) {
            delivering.on(run);
          }
          return new Done(
              heard.results(),
              heard.results().isEmpty() && heard.waits().isEmpty()
                  ? List.of(new Remark(false, "There are no new files or rows."))
                  : heard.waits().stream()
                      .map(why -> new Remark(true, "The feed " + why))
                      .toList());
        });
  }

  private synchronized Errand begin(String name, String title, String by, Work work) {
    Feed feed = feeds.require(name);
    Errand before = latest.get(name);
    if (before != null && !before.done().isDone()) {
      throw new PipelineException(
          "what " + before.by() + " asked of this feed is still under way; wait for it to end");
    }
    Errand errand =
        new Errand(
            title,
            by,
            OffsetDateTime.now(ZoneId.systemDefault()),
            CompletableFuture.supplyAsync(() -> attempt(work, feed), background));
    latest.put(name, errand);
    return errand;
  }

  private Done attempt(Work work, Feed feed) {
    try {
      return work.run(feed);
    } catch (Throwable e) {
      return new Done(List.of(), List.of(new Remark(true, background.explain(e))));
    }
  }
}
