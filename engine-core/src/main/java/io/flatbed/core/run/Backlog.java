package io.flatbed.core.run;

import io.flatbed.core.config.Pipeline;
import io.flatbed.core.context.RunEnvironment;
import io.flatbed.core.inbox.Inbox;
import io.flatbed.core.inbox.InboxFile;
import jakarta.inject.Inject;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;

/** Looks at a pipeline's inbox for others, without its lock. It is made for a dry run. */
public final class Backlog implements AutoCloseable {
  private final Pipeline pipeline;
  private final Inbox inbox;
  private final Standings standings;
  private final RunEnvironment environment;

  @Inject
  Backlog(Pipeline pipeline, Inbox inbox, Standings standings, RunEnvironment environment) {
    this.pipeline = pipeline;
    this.inbox = inbox;
    this.standings = standings;
    this.environment = environment;
  }

  /** A file that has come and has not been delivered, even if it is not yet ready. */
  public synchronized Optional<Path> firstNew() throws IOException {
    if (pipeline.files().path() == null) {
      return Optional.empty();
    }
    try {
      for (InboxFile file : inbox.list()) {
        if (standings.standing(file, false) == Standings.Standing.NEW) {
          return Optional.of(file.path());
        }
      }
      return inbox.firstWithoutMarker();
    } finally {
      environment.endScope();
    }
  }

  public synchronized boolean awaits(Path file) throws IOException {
    try {
      Optional<InboxFile> listed = inbox.listed(file);
      return listed.isPresent()
          ? standings.standing(listed.get(), false) != Standings.Standing.DONE
          : pipeline.files().ready() != null && inbox.covers(file);
    } finally {
      environment.endScope();
    }
  }

  public boolean lists(Path file) throws IOException {
    return inbox.listed(file).isPresent();
  }

  @Override
  public void close() {
    environment.close();
  }
}
