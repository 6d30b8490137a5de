package io.flatbed.plugin.sftp;

import io.flatbed.api.store.FileVersion;
import io.flatbed.api.store.RemoteStore;
import io.flatbed.api.store.Upload;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.List;
import java.util.Optional;

/** The files of one SFTP session. */
record SftpStore(SftpSession session, Uploads uploads) implements RemoteStore {

  @Override
  public Staging staging() {
    return uploads.staging();
  }

  @Override
  public List<Entry> list(String folder) throws IOException {
    return session.list(folder);
  }

  @Override
  public Optional<FileVersion> find(String file) throws IOException {
    return session.find(file);
  }

  @Override
  public boolean isFolder(String path) throws IOException {
    return path.equals("/")
        || session.look(path).filter(entry -> entry.version() == null).isPresent();
  }

  @Override
  public void read(String file, FileVersion version, OutputStream out) throws IOException {
    session.read(file, version.size(), out);
  }

  @Override
  public void stage(Upload upload) throws IOException {
    uploads.stage(upload);
  }

  @Override
  public Published publish(Upload upload, Replacing replacing) throws IOException {
    return uploads.publish(upload, replacing);
  }

  @Override
  public void discard(Upload upload) throws IOException {
    uploads.discard(upload);
  }

  @Override
  public void delete(String file) throws IOException {
    session.delete(file);
  }

  /**
   * Under a hidden name the file is ours alone: no sender can replace it between look and delete.
   */
  @Override
  public void delete(String file, FileVersion version, Path content, String hiddenName)
      throws IOException {
    String held = SftpSession.sibling(file, hiddenName);
    if (session.find(held).isEmpty() && session.find(file).equals(Optional.of(version))) {
      try {
        session.rename(file, held);
      } catch (FileSystemException goneOrForbidden) {
        if (session.find(file).equals(Optional.of(version))) {
          session.delete(file);
        }
      }
    }
    Optional<FileVersion> found = session.find(held);
    if (found.isPresent()
        && (found.get().equals(version)
            || (found.get().size() == version.size() && holds(held, content)))) {
      session.delete(held);
    } else if (found.isPresent()) {
      giveBack(held, file);
    }
  }

  @Override
  public void close() {
    session.close();
  }

  /** A server in front of an object store gives a file a new time when it is renamed. */
  private boolean holds(String file, Path content) throws IOException {
    DigestOutputStream theirs = digest();
    DigestOutputStream ours = digest();
    session.read(file, Files.size(content), theirs);
    Files.copy(content, ours);
    return MessageDigest.isEqual(
        theirs.getMessageDigest().digest(), ours.getMessageDigest().digest());
  }

  private static DigestOutputStream digest() {
    try {
      return new DigestOutputStream(
          OutputStream.nullOutputStream(), MessageDigest.getInstance("SHA-256"));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }

  private void giveBack(String held, String file) throws IOException {
    String free = file;
    for (int counter = 2; session.look(free).isPresent(); counter++) {
      free = file.replaceFirst("(\\.[^./]*)?$", "_" + counter + "$0");
    }
    session.rename(held, free);
  }
}
