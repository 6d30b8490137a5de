package io.flatbed.core.run;

import io.flatbed.api.problem.RejectedException;
import io.flatbed.api.store.Store;
import io.flatbed.core.config.Pipeline;
import io.flatbed.core.delivery.Job;
import io.flatbed.core.inbox.Inbox;
import io.flatbed.core.inbox.InboxFile;
import io.flatbed.core.inbox.SeenFile;
import io.flatbed.core.inbox.SeenFiles;
import io.flatbed.core.input.FileInput;
import io.flatbed.core.reject.ReturnedRejects;
import io.flatbed.core.state.Scratch;
import io.flatbed.core.support.SharedScope;
import io.flatbed.engine.Cancellation;
import jakarta.inject.Inject;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Says which files of the inbox make the next delivery, where they come {@code together}. */
final class FileGroups {
  private final Pipeline pipeline;
  private final Inbox inbox;
  private final Store store;
  private final Standings standings;
  private final SeenFiles seen;

  @Inject
  FileGroups(Pipeline pipeline, Inbox inbox, Store store, Standings standings, SeenFiles seen) {
    this.pipeline = pipeline;
    this.inbox = inbox;
    this.store = store;
    this.standings = standings;
    this.seen = seen;
  }

  /**
   * The files as they stand now, whether or not they are enough; nothing if none is due, or one
   * lacks its marker. Corrections go first, each by itself.
   */
  Optional<Job.OfFiles> next(boolean forced) throws IOException {
    List<InboxFile> files = new ArrayList<>();
    Set<Path> stayed = new HashSet<>();
    for (InboxFile file : inbox.list()) {
      Standings.Standing standing = standings.standing(file, forced);
      if (standing != Standings.Standing.DONE && isCorrections(file)) {
        if (standing == Standings.Standing.NEW) {
          return Optional.of(new Job.OfFiles(file));
        }
      } else if (standing != Standings.Standing.DONE) {
        files.add(file);
      } else if (isStillNeeded(file)) {
        files.add(file);
        stayed.add(file.path());
      }
    }
    if (files.size() == stayed.size() || inbox.awaitsAMarker()) {
      return Optional.empty();
    }
    files.sort(Comparator.comparing(InboxFile::path));
    return Optional.of(new Job.OfFiles(files, stayed));
  }

  boolean isEnough(Job.OfFiles group) {
    return group.files().size() >= pipeline.files().expect()
        || (group.files().size() == 1 && isCorrections(group.files().get(0)));
  }

  /** Waits until the files have settled, and no other has come or changed meanwhile. */
  Optional<Job.OfFiles> awaitNext(boolean forced, Cancellation cancellation) throws IOException {
    Optional<Job.OfFiles> settled = Optional.empty();
    for (Optional<Job.OfFiles> group = next(forced);
        group.isPresent() && !cancellation.isCancelled();
        group = next(forced)) {
      if (group.equals(settled)) {
        return group.filter(this::isEnough);
      }
      for (InboxFile file : group.get().files()) {
        inbox.awaitSettled(file, cancellation);
      }
      settled = group;
    }
    return Optional.empty();
  }

  /**
   * What a delivery lacks is taken to be gone, so it must have the files that have loaded and stay.
   */
  private boolean isStillNeeded(InboxFile file) throws IOException {
    return pipeline.needsAllRows()
        && !pipeline.files().movesFiles()
        && seen.find(file).filter(SeenFile::isOwnOutput).isEmpty()
        && !isCorrections(file);
  }

  /** A file that cannot be read is left for its delivery to report. */
  private boolean isCorrections(InboxFile file) {
    try (SharedScope scope = new SharedScope()) {
      Path local =
          store.fetch(
              file.stored(), new Scratch(pipeline.workspace().state(), "look", scope)::file);
      return ReturnedRejects.isOne(
          new FileInput(file.path(), local, pipeline.workspace().limits().unzippedSize()));
    } catch (IOException | RejectedException e) {
      return false;
    }
  }
}
