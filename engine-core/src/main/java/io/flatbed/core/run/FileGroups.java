package io.flatbed.core.run;

import io.flatbed.api.problem.FailedException;
import io.flatbed.api.problem.PipelineException;
import io.flatbed.api.problem.RejectedException;
import io.flatbed.api.store.Store;
import io.flatbed.core.config.Pipeline;
import io.flatbed.core.delivery.Job;
import io.flatbed.core.disk.RemotePath;
import io.flatbed.core.inbox.Inbox;
import io.flatbed.core.inbox.InboxFile;
import io.flatbed.core.inbox.SeenFile;
import io.flatbed.core.inbox.SeenFiles;
import io.flatbed.core.input.Decrypter;
import io.flatbed.core.input.FileInput;
import io.flatbed.core.reject.ReturnedRejects;
import io.flatbed.core.state.Scratch;
import io.flatbed.core.support.Failures;
import io.flatbed.core.support.LostInputException;
import io.flatbed.core.support.SharedScope;
import io.flatbed.core.support.Warnings;
import io.flatbed.engine.Cancellation;
import jakarta.inject.Inject;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/** Says which files of the inbox make the next delivery, where they come {@code together}. */
final class FileGroups {
  private final Pipeline pipeline;
  private final Inbox inbox;
  private final Store store;
  private final Decrypter decrypter;
  private final Standings standings;
  private final SeenFiles seen;
  private final Warnings warnings;
  private String waitingFor = "";

  @Inject
  FileGroups(
      Pipeline pipeline,
      Inbox inbox,
      Store store,
      Decrypter decrypter,
      Standings standings,
      SeenFiles seen,
      Warnings warnings) {
    this.warnings = warnings;
    this.pipeline = pipeline;
    this.inbox = inbox;
    this.store = store;
    this.decrypter = decrypter;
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
    if (files.size() == stayed.size()) {
      return Optional.empty();
    }
    Optional<Path> unmarked = inbox.firstWithoutMarker();
    sayWhy(
        unmarked
            .map(file -> file.getFileName() + " has no marker yet")
            .orElse(
                files.size() < pipeline.files().expect()
                    ? "there are "
                        + files.size()
                        + " of the "
                        + pipeline.files().expect()
                        + " expected"
                    : ""));
    if (unmarked.isPresent()) {
      return Optional.empty();
    }
    files.sort(Comparator.comparing(InboxFile::path));
    return Optional.of(new Job.OfFiles(files, stayed));
  }

  /** Files that were named, and with them those that have stayed and are still needed. */
  Job.OfFiles named(Collection<InboxFile> named) throws IOException {
    SortedMap<Path, InboxFile> files =
        new TreeMap<>(
            Comparator.comparing((Path file) -> file instanceof RemotePath)
                .thenComparing(Comparator.naturalOrder()));
    named.forEach(file -> files.put(file.path(), file));
    Set<Path> stayed = new HashSet<>();
    for (InboxFile file :
        pipeline.files().path() == null || named.stream().anyMatch(this::isCorrections)
            ? List.<InboxFile>of()
            : inbox.list()) {
      if (isStillNeeded(file)
          && standings.standing(file, false) == Standings.Standing.DONE
          && files.putIfAbsent(file.path(), file) == null) {
        stayed.add(file.path());
      }
    }
    if (files.keySet().stream()
        .filter(RemotePath.class::isInstance)
        .anyMatch(
            file -> !files.keySet().stream().allMatch(other -> other.startsWith(file.getRoot())))) {
      throw new PipelineException("files that come together must be in one store; put them there");
    }
    return new Job.OfFiles(List.copyOf(files.values()), stayed);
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

  private void sayWhy(String reason) {
    if (!reason.isEmpty() && !reason.equals(waitingFor)) {
      warnings.warn("the files that come together are waiting: " + reason);
    }
    waitingFor = reason;
  }

  /**
   * What a delivery lacks is taken to be gone, so it must have the files that have loaded and stay.
   */
  private boolean isStillNeeded(InboxFile file) throws IOException {
    return pipeline.needsAllRows()
        && !pipeline.files().movesFiles()
        && seen.find(file).filter(SeenFile::isOwnOutput).isEmpty()
        && !isCorrections(file, scratch -> store.fetch(file.stored(), scratch::file));
  }

  /** To fetch a file that is still arriving could use it up. */
  private boolean isCorrections(InboxFile due) {
    return inbox.mayFetch(due) && isCorrections(due, scratch -> store.take(due.stored()));
  }

  private interface Fetching {
    Path localCopy(Scratch scratch) throws IOException;
  }

  /** A file that cannot be read is left for its delivery to report. */
  private boolean isCorrections(InboxFile file, Fetching fetching) {
    try (SharedScope scope = new SharedScope()) {
      Scratch scratch = new Scratch(pipeline.workspace().state(), "look", scope);
      Decrypter.Clear clear =
          decrypter.open(file.path(), fetching.localCopy(scratch), scratch::file);
      return ReturnedRejects.isOne(
          new FileInput(clear.name(), clear.file(), pipeline.workspace().limits().unzippedSize()));
    } catch (LostInputException e) {
      throw new FailedException(Failures.describe(e), e);
    } catch (IOException | RejectedException | FailedException e) {
      return false;
    }
  }
}
