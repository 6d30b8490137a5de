package io.flatbed.console;

import io.flatbed.api.problem.FailedException;
import io.flatbed.api.problem.PipelineException;
import io.flatbed.console.access.Accounts;
import io.flatbed.console.access.AuditLog;
import io.flatbed.console.access.LoginLink;
import io.flatbed.console.access.Sessions;
import io.flatbed.console.access.Site;
import io.flatbed.console.draft.Checker;
import io.flatbed.console.draft.Drafts;
import io.flatbed.console.draft.Loader;
import io.flatbed.console.web.Parts;
import io.flatbed.console.web.WebServer;
import io.flatbed.console.work.Activity;
import io.flatbed.console.work.Background;
import io.flatbed.console.work.Errands;
import io.flatbed.console.work.Feeds;
import io.flatbed.console.work.RejectCache;
import io.flatbed.console.work.StatusCache;
import io.flatbed.engine.Cancellation;
import io.flatbed.engine.Engine;
import io.flatbed.engine.FeedStatus;
import io.flatbed.engine.Project;
import io.flatbed.engine.RunListener;
import io.flatbed.engine.Watch;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.InstantSource;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;

/**
 * Watches a project, and serves its console.
 *
 * @param listener hears of each delivery, from several threads
 * @param news is told the console's address, and any link to log in by
 */
public record Console(
    Engine engine,
    Project project,
    RunListener listener,
    Consumer<String> news,
    Consumer<String> warnings) {
  /** So that the first look of the morning is not at the evening's board. */
  private static final Duration BETWEEN_LOOKS = Duration.ofMinutes(1);

  /**
   * Returns once it is cancelled and all work has stopped.
   *
   * @param port 0 for any that is free
   * @throws PipelineException if it would not be safe on that host
   */
  public void serve(String host, int port, Cancellation stop)
      throws IOException, InterruptedException {
    Accounts accounts = new Accounts(project::console, warnings);
    Site site = new Site(host, accounts.options(), !accounts.takesLink());
    Path folder = Files.createDirectories(project.stateFolder().resolve("console"));
    try (FileChannel lock =
            FileChannel.open(
                folder.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        Background background = new Background(engine, warnings, stop)) {
      if (lock.tryLock() == null) {
        throw new FailedException(
            "another flatbed serve has this project; use that one, or stop it");
      }
      Feeds feeds = new Feeds(project, project.history(), new Activity(listener));
      Watch watch = project.watch(feeds.activity());
      AtomicReference<String> address = new AtomicReference<>("");
      Parts parts =
          new Parts(
              project.name(),
              engine,
              site,
              accounts,
              new Sessions(),
              new LoginLink(
                  InstantSource.system(),
                  token ->
                      news.accept("Log in, once, by " + address.get() + "/login?token=" + token)),
              new AuditLog(folder.resolve("audit.jsonl")),
              background,
              feeds,
              new StatusCache(watch, background),
              new Errands(feeds, background),
              new RejectCache(feeds, background, folder.resolve("copies")),
              new Drafts(folder.resolve("drafts")),
              new Checker(feeds, background),
              new Loader(feeds, background));
      look(parts);
      // Those that were left come before any that is new.
      parts.loader().resume(parts.drafts());
      try (WebServer server = new WebServer(parts, port)) {
        address.set(site.address(server.port()));
        news.accept("Serving " + parts.project() + " at " + address.get() + "/");
        if (accounts.takesLink()) {
          parts.link().print();
        }
        background.every(BETWEEN_LOOKS, () -> look(parts));
        // The watch may take long to end, and a load must not go on meanwhile.
        background.atStop(parts.loader()::stop);
        watch.run(stop);
      } finally {
        stop.cancel();
        parts.loader().stop();
      }
    }
  }

  /** Reads what is new, so that no page has to, and deletes what is old. */
  private static void look(Parts parts) throws IOException {
    for (FeedStatus status : parts.statuses().exact()) {
      parts.feeds().readableDeliveries(status.pipeline());
    }
    parts.rejects().tidy();
    parts.drafts().tidy(parts.feeds().history());
  }
}
