package io.flatbed.core.remote;

import io.flatbed.api.problem.FailedException;
import io.flatbed.api.store.RemoteStore;
import io.flatbed.api.store.StagedFile;
import io.flatbed.core.disk.FileNames;
import io.flatbed.core.support.Failures;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;

/** Finds out for {@code check} what a connection may do in a folder, and leaves nothing there. */
public final class Probe {
  private final ConnectedStore store;
  private final Link link;
  private final Path folder;
  private final String name = FileNames.OWN + "check-" + UUID.randomUUID();

  Probe(ConnectedStore store, Path folder) {
    this.store = store;
    this.folder = folder;
    link = store.server.link;
  }

  /** Stages a file, and discards it. */
  public String write() throws IOException {
    RemoteStore.Staging staging = link.call(folder, RemoteStore::staging);
    if (staging == RemoteStore.Staging.NONE) {
      return link.address()
          + " answers; writing is not tried, since its receiver would see the file";
    }
    Path nearest = folder;
    while (staging == RemoteStore.Staging.HIDDEN_NAME
        && isMissing(nearest)
        && nearest.getParent() != null) {
      nearest = nearest.getParent();
    }
    Path hidden = nearest.resolve(name + ".tmp");
    try {
      Files.writeString(store.create(hidden), "check");
      store.uploader.stage(
          store
              .outbox
              .find(
                  new StagedFile(
                      hidden, nearest.resolve(name), StagedFile.IfTaken.FAIL, null, null))
              .orElseThrow());
    } catch (FileSystemException e) {
      throw new FailedException("cannot write in " + folder + ": " + Failures.reason(e), e);
    } finally {
      store.outbox.drop(hidden);
    }
    return folder + " can be written, on " + link.address();
  }

  /** Deletes a file that is not there, which an account that may not delete is refused. */
  public String delete() throws IOException {
    Path none = folder.resolve(name);
    try {
      link.run(none, remote -> remote.delete(Server.onServer(none)));
    } catch (AccessDeniedException e) {
      throw new FailedException(
          "files in "
              + folder
              + " may not be deleted; have that allowed, or set archive-copy: true and no"
              + " quarantine",
          e);
    }
    return link.address() + " does not forbid deleting";
  }

  private boolean isMissing(Path path) throws IOException {
    try {
      return !link.call(path, remote -> remote.isFolder(Server.onServer(path)));
    } catch (AccessDeniedException cannotTell) {
      return false;
    }
  }
}
