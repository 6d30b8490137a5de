package io.flatbed.plugin.sftp;

import io.flatbed.api.store.FileVersion;
import io.flatbed.api.store.RemoteStore;
import io.flatbed.api.store.Upload;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.Optional;

/** Sends a file under a hidden name beside its target, and renames it. */
record RenamedUploads(SftpSession session) implements Uploads {
  private static final String CLEARING = "deleting the target";

  @Override
  public RemoteStore.Staging staging() {
    return RemoteStore.Staging.HIDDEN_NAME;
  }

  /** Its first rename shows, before the commit, whether the server allows any. */
  @Override
  public void stage(Upload upload) throws IOException {
    session.write(part(upload), session.create(part(upload), false), upload);
    if (session.findIfAllowed(hidden(upload)).isPresent()) {
      session.delete(hidden(upload));
    }
    try {
      session.rename(part(upload), hidden(upload));
    } catch (AccessDeniedException e) {
      throw new AccessDeniedException(
          null, null, "the server forbids renaming; set upload: direct on the connection");
    } catch (NoSuchFileException e) {
      throw new FileSystemException(
          null,
          null,
          "the server takes files away under their temporary names; set upload: direct on the"
              + " connection");
    } catch (FileSystemException leftByAnEarlierTry) {
      session.delete(hidden(upload));
      session.rename(part(upload), hidden(upload));
    }
  }

  /** Some servers would rename over the target, or beside it, so it is looked for first. */
  @Override
  public RemoteStore.Published publish(Upload upload, RemoteStore.Replacing replacing)
      throws IOException {
    if (session.isKnownToLack(hidden(upload))) {
      return RemoteStore.Published.GONE;
    }
    Optional<FileVersion> there = session.findIfAllowed(upload.target());
    if (!replacing.allows(there) && !(there.isEmpty() && upload.noted().isPresent())) {
      return RemoteStore.Published.TAKEN;
    }
    upload.noteTry();
    try {
      if (there.isPresent() || replacing.anything()) {
        return replace(upload, there.isPresent());
      }
      session.rename(hidden(upload), upload.target());
      return RemoteStore.Published.DONE;
    } catch (NoSuchFileException e) {
      return RemoteStore.Published.GONE;
    } catch (FileSystemException e) {
      if (e instanceof AccessDeniedException
          || replacing.anything()
          || session.isKnownToLack(upload.target())) {
        throw e;
      }
      // An account that may only write cannot tell its own file from another.
      return upload.wasTried() && session.findIfAllowed(hidden(upload)).isEmpty()
          ? RemoteStore.Published.UNKNOWN
          : RemoteStore.Published.TAKEN;
    }
  }

  @Override
  public void discard(Upload upload) throws IOException {
    session.deleteIfThere(part(upload));
    session.deleteIfThere(hidden(upload));
  }

  private RemoteStore.Published replace(Upload upload, boolean isKnownToBeTaken)
      throws IOException {
    if (session.renameOver(hidden(upload), upload.target())) {
      return RemoteStore.Published.DONE;
    }
    try {
      if (!isKnownToBeTaken) {
        session.rename(hidden(upload), upload.target());
        return RemoteStore.Published.DONE;
      }
    } catch (NoSuchFileException e) {
      throw e;
    } catch (FileSystemException taken) {
      // An account that may only write finds out no sooner, and the target may be its own.
      if (upload.wasTried()) {
        return RemoteStore.Published.UNKNOWN;
      }
    }
    upload.note(CLEARING);
    session.delete(upload.target());
    session.rename(hidden(upload), upload.target());
    return RemoteStore.Published.DONE;
  }

  private static String hidden(Upload upload) {
    return SftpSession.sibling(upload.target(), upload.id());
  }

  private static String part(Upload upload) {
    return hidden(upload) + ".part";
  }
}
