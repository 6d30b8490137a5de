package io.flatbed.core.remote;

import com.google.common.collect.ImmutableList;
import io.flatbed.api.problem.FailedException;
import io.flatbed.api.store.StagedFile;
import io.flatbed.core.disk.Disk;
import io.flatbed.core.disk.FileNames;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps each file that goes to one connection until its delivery is over, since a server may lose
 * what was staged.
 */
final class Outbox {
  private static final Logger LOG = LoggerFactory.getLogger(Outbox.class);

  private final Link link;
  private final StoreSupport run;
  private final Path folder;
  private boolean mayHaveAbandoned = true;

  Outbox(String connection, Link link, StoreSupport run) {
    this.link = link;
    this.run = run;
    folder = run.state().resolve("outbox").resolve(FileNames.escape(connection));
  }

  /** Makes the empty local file for a hidden one. */
  Path create(Path hidden) throws IOException {
    return Files.createFile(Disk.privateFolder(folderOf(hidden)).resolve(Outgoing.CONTENT));
  }

  /** Nothing if it is no longer here. */
  Optional<Outgoing> find(StagedFile file) throws IOException {
    Path own = folderOf(file.hidden());
    return Files.notExists(own.resolve(Outgoing.CONTENT))
        ? Optional.empty()
        : Outgoing.in(own, run)
            .or(() -> Optional.of(Outgoing.fresh(own, file.target(), link.address(), run)));
  }

  /** What an unfinished delivery has published at a path, which its receiver may have taken. */
  Optional<Path> published(Path target) throws IOException {
    for (Path own : folders("").reverse()) {
      Optional<Outgoing> file = Outgoing.in(own, run);
      if (file.isPresent()
          && file.get().stage() == Outgoing.Stage.PUBLISHED
          && file.get().path().equals(target)
          && Files.exists(file.get().whole())) {
        return Optional.of(file.get().whole());
      }
    }
    return Optional.empty();
  }

  /** Drops a hidden file, and tells whether there was one. */
  boolean drop(Path hidden) throws IOException {
    Path own = folderOf(hidden);
    boolean isHere = Files.isDirectory(own);
    if (isHere) {
      dropFolder(own);
    }
    return isHere;
  }

  void dropAll(String token) throws IOException {
    for (Path own : folders(token)) {
      dropFolder(own);
    }
  }

  /** Deletes from the server what could not be deleted when it was dropped. */
  void tidy() throws IOException {
    if (mayHaveAbandoned) {
      mayHaveAbandoned = false;
      for (Path own : folders("")) {
        if (Outgoing.in(own, run)
            .filter(file -> file.stage() == Outgoing.Stage.ABANDONED)
            .isPresent()) {
          dropFolder(own);
        }
      }
    }
  }

  /** A server that is away does not keep a delivery from ending. */
  private void dropFolder(Path own) throws IOException {
    Optional<Outgoing> file = Outgoing.in(own, run);
    run.disk().delete(own.resolve(Outgoing.CONTENT));
    if (file.isPresent()
        && file.get().stage() != Outgoing.Stage.PUBLISHED
        && !discard(file.get())) {
      file.get().reach(Outgoing.Stage.ABANDONED);
      run.disk().delete(file.get().joined());
      mayHaveAbandoned = true;
    } else {
      PathUtils.deleteDirectory(own);
    }
  }

  private boolean discard(Outgoing file) {
    if (link.isDown() || !file.address().equals(link.address())) {
      return false;
    }
    try {
      link.run(file.path(), store -> store.discard(file));
      return true;
    } catch (AccessDeniedException e) {
      run.warnings()
          .warn(
              "an unpublished upload for %s may not be deleted; have it removed"
                  .formatted(file.path()));
      return true;
    } catch (IOException | FailedException e) {
      LOG.debug("could not discard {}", file.id(), e);
      return false;
    }
  }

  private ImmutableList<Path> folders(String token) throws IOException {
    try (Stream<Path> all = Files.isDirectory(folder) ? Files.list(folder) : Stream.empty()) {
      return all.filter(own -> own.getFileName().toString().startsWith(token))
          .sorted()
          .collect(ImmutableList.toImmutableList());
    }
  }

  private Path folderOf(Path hidden) {
    return folder.resolve(FileNames.onLocalDisk(hidden.getFileName().toString()));
  }
}
