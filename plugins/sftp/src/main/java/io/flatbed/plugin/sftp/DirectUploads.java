package io.flatbed.plugin.sftp;

import io.flatbed.api.store.FileVersion;
import io.flatbed.api.store.RemoteStore;
import io.flatbed.api.store.Upload;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.util.Optional;
import org.apache.sshd.sftp.client.SftpClient;

/** Sends a file under its own name after the commit, and from its start again if that is cut. */
record DirectUploads(SftpSession session) implements Uploads {
  private static final String BEGUN = "begun";
  private static final String WRITTEN = "written";

  @Override
  public RemoteStore.Staging staging() {
    return RemoteStore.Staging.NONE;
  }

  @Override
  public void stage(Upload upload) {}

  @Override
  public RemoteStore.Published publish(Upload upload, RemoteStore.Replacing replacing)
      throws IOException {
    if (upload.noted().filter(WRITTEN::equals).isPresent()) {
      return RemoteStore.Published.DONE;
    }
    Optional<FileVersion> there = session.findIfAllowed(upload.target());
    boolean isOurs =
        upload.noted().isPresent()
            || (upload.wasTried() && there.filter(file -> file.size() == 0).isPresent());
    if (!isOurs && !replacing.allows(there)) {
      return RemoteStore.Published.TAKEN;
    }
    boolean mustBeNew = !isOurs && replacing.equals(RemoteStore.Replacing.NOTHING);
    upload.noteTry();
    SftpClient.CloseableHandle handle;
    try {
      handle = session.create(upload.target(), mustBeNew);
    } catch (FileSystemException e) {
      if (!mustBeNew
          || e instanceof AccessDeniedException
          || session.isKnownToLack(upload.target())) {
        throw e;
      }
      return RemoteStore.Published.TAKEN;
    }
    upload.note(BEGUN);
    session.write(upload.target(), handle, upload);
    upload.note(WRITTEN);
    return RemoteStore.Published.DONE;
  }

  @Override
  public void discard(Upload upload) throws IOException {
    if (upload.noted().filter(BEGUN::equals).isPresent()) {
      session.deleteIfThere(upload.target());
    }
  }
}
