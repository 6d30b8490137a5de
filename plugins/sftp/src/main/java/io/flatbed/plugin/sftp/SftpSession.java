package io.flatbed.plugin.sftp;

import static java.util.Objects.requireNonNullElse;

import io.flatbed.api.Scope;
import io.flatbed.api.problem.Problem;
import io.flatbed.api.store.FileVersion;
import io.flatbed.api.store.RemoteStore;
import io.flatbed.api.store.Upload;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.SocketTimeoutException;
import java.nio.channels.UnresolvedAddressException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.sshd.client.SshClient;
import org.apache.sshd.common.RuntimeSshException;
import org.apache.sshd.common.SshConstants;
import org.apache.sshd.sftp.client.SftpClient;
import org.apache.sshd.sftp.client.extensions.openssh.OpenSSHFsyncExtension;
import org.apache.sshd.sftp.client.extensions.openssh.OpenSSHPosixRenameExtension;
import org.apache.sshd.sftp.client.impl.AbstractSftpClient;
import org.apache.sshd.sftp.client.impl.SftpInputStreamAsync;
import org.apache.sshd.sftp.client.impl.SftpOutputStreamAsync;
import org.apache.sshd.sftp.common.SftpConstants;
import org.apache.sshd.sftp.common.SftpException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The requests of one session, with the server's refusals as {@link FileSystemException}s. It asks
 * for as little as it can: many servers forbid stat, and setting times or modes.
 */
final class SftpSession implements Closeable {
  private static final Logger LOG = LoggerFactory.getLogger(SftpSession.class);

  /** What every server must take in one request. */
  private static final int PACKET = 32 * 1024;

  private final SshClient client;
  private final AbstractSftpClient sftp;

  SftpSession(SshClient client, AbstractSftpClient sftp) {
    this.client = client;
    this.sftp = sftp;
  }

  static String sibling(String file, String name) {
    return file.substring(0, file.lastIndexOf('/') + 1) + name;
  }

  List<RemoteStore.Entry> list(String folder) throws IOException {
    List<SftpClient.DirEntry> all = new ArrayList<>();
    run(
        () -> {
          try (SftpClient.CloseableHandle handle = sftp.openDir(folder)) {
            for (List<SftpClient.DirEntry> page; (page = sftp.readDir(handle)) != null; ) {
              all.addAll(page);
            }
          }
        });
    List<RemoteStore.Entry> entries = new ArrayList<>();
    for (SftpClient.DirEntry entry : all) {
      (entry.getAttributes().isSymbolicLink()
              ? fileBehind(folder.replaceFirst("/?$", "/"), entry.getFilename())
              : describe(entry.getFilename(), entry.getAttributes()))
          .ifPresent(entries::add);
    }
    return entries;
  }

  /** A refusal is no answer, so the folder's listing is asked then. */
  Optional<RemoteStore.Entry> look(String path) throws IOException {
    String name = path.substring(path.lastIndexOf('/') + 1);
    try {
      try {
        return describe(name, ask(() -> sftp.stat(path)));
      } catch (NoSuchFileException none) {
        throw none;
      } catch (FileSystemException refused) {
        return list(sibling(path, "")).stream()
            .filter(entry -> entry.name().equals(name))
            .findFirst();
      }
    } catch (NoSuchFileException none) {
      return Optional.empty();
    }
  }

  Optional<FileVersion> find(String file) throws IOException {
    return look(file).map(RemoteStore.Entry::version);
  }

  /** Like {@link #find}, for an account that may be allowed only to write. */
  Optional<FileVersion> findIfAllowed(String file) throws IOException {
    try {
      return find(file);
    } catch (AccessDeniedException e) {
      return Optional.empty();
    }
  }

  boolean isKnownToLack(String path) throws IOException {
    try {
      return look(path).isEmpty();
    } catch (AccessDeniedException e) {
      return false;
    }
  }

  /** Once all has come, a server that deletes what is read may fail to close it. */
  void read(String file, long size, OutputStream out) throws IOException {
    run(
        () -> {
          InputStream in =
              new SftpInputStreamAsync(
                  sftp, PACKET, 0, size, file, sftp.open(file, SftpClient.OpenMode.Read));
          try {
            in.transferTo(out);
          } finally {
            try {
              in.close();
            } catch (IOException e) {
              LOG.debug("could not close {}", file, e);
            }
          }
        });
  }

  /** Opens a file to write, and makes its folders if need be. */
  SftpClient.CloseableHandle create(String file, boolean mustBeNew) throws IOException {
    Scope.Factory<SftpClient.CloseableHandle> open =
        () ->
            sftp.open(
                file,
                SftpClient.OpenMode.Write,
                SftpClient.OpenMode.Create,
                mustBeNew ? SftpClient.OpenMode.Exclusive : SftpClient.OpenMode.Truncate);
    try {
      return ask(open);
    } catch (NoSuchFileException noFolder) {
      makeFolders(file);
      return ask(open);
    }
  }

  /** Writes in one sequence, which servers in front of object stores need, and closes the file. */
  void write(String file, SftpClient.CloseableHandle handle, Upload upload) throws IOException {
    run(
        () -> {
          try (handle) {
            try (InputStream in = upload.open(0, upload.size());
                SftpOutputStreamAsync out =
                    new SftpOutputStreamAsync(sftp, PACKET, file, handle, false)) {
              out.transferFrom(in);
            }
            sync(handle);
          }
        });
    if (findIfAllowed(file).filter(there -> there.size() != upload.size()).isPresent()) {
      throw new FileSystemException(
          file,
          null,
          "the server has not kept all that was sent; ask its owner whether it is full");
    }
  }

  /** Most servers refuse if the name is taken. */
  void rename(String from, String to) throws IOException {
    run(() -> sftp.rename(from, to));
  }

  /** Tells whether the server could do it all at once. */
  boolean renameOver(String from, String to) throws IOException {
    OpenSSHPosixRenameExtension posix = sftp.getExtension(OpenSSHPosixRenameExtension.class);
    try {
      if (posix.isSupported()) {
        run(() -> posix.posixRename(from, to));
      }
      return posix.isSupported();
    } catch (AccessDeniedException e) {
      return false;
    }
  }

  void delete(String file) throws IOException {
    try {
      run(() -> sftp.remove(file));
    } catch (NoSuchFileException gone) {
      LOG.trace("{} was gone", file);
    }
  }

  /** The same, where a server may refuse to delete what is not there. */
  void deleteIfThere(String file) throws IOException {
    if (!isKnownToLack(file)) {
      delete(file);
    }
  }

  @Override
  public void close() {
    try {
      sftp.getClientSession().disconnect(SshConstants.SSH2_DISCONNECT_BY_APPLICATION, "done");
    } catch (IOException | RuntimeException e) {
      LOG.debug("could not say goodbye", e);
    } finally {
      client.stop();
    }
  }

  /** A fault of the connection, in the words of its first cause. */
  static IOException passing(Exception error) {
    Throwable cause = error;
    while (cause.getCause() != null) {
      cause = cause.getCause();
    }
    return new IOException(
        cause instanceof TimeoutException || cause instanceof SocketTimeoutException
            ? "no answer in time"
            : cause instanceof UnresolvedAddressException
                ? "unknown host"
                : requireNonNullElse(cause.getMessage(), cause.getClass().getSimpleName()),
        error);
  }

  private void sync(SftpClient.CloseableHandle handle) throws IOException {
    OpenSSHFsyncExtension fsync = sftp.getExtension(OpenSSHFsyncExtension.class);
    try {
      if (fsync.isSupported()) {
        run(() -> fsync.fsync(handle));
      }
    } catch (AccessDeniedException e) {
      LOG.debug("the server does not sync", e);
    }
  }

  /** One that is there already is refused like any other, so opening the file is the test. */
  private void makeFolders(String file) throws IOException {
    for (int slash = file.indexOf('/', 1); slash > 0; slash = file.indexOf('/', slash + 1)) {
      String folder = file.substring(0, slash);
      try {
        run(() -> sftp.mkdir(folder));
      } catch (FileSystemException e) {
        LOG.trace("could not make {}", folder, e);
      }
    }
  }

  /** A link to a folder is not followed, since it may lead round in a circle. */
  private Optional<RemoteStore.Entry> fileBehind(String folder, String link) throws IOException {
    try {
      return describe(link, ask(() -> sftp.stat(folder + link)))
          .filter(entry -> entry.version() != null);
    } catch (FileSystemException dangling) {
      return Optional.empty();
    }
  }

  private static Optional<RemoteStore.Entry> describe(
      String name, SftpClient.Attributes attributes) {
    FileTime time = attributes.getModifyTime();
    if (attributes.isDirectory()) {
      return Optional.of(new RemoteStore.Entry(name, null));
    }
    // Some servers give no type.
    return attributes.isRegularFile() || (attributes.getPermissions() & SftpConstants.S_IFMT) == 0
        ? Optional.of(
            new RemoteStore.Entry(
                name,
                new FileVersion(
                    attributes.getSize(), time == null ? 0 : time.to(TimeUnit.MICROSECONDS))))
        : Optional.empty();
  }

  private interface Request {
    void send() throws IOException;
  }

  private static void run(Request request) throws IOException {
    ask(
        () -> {
          request.send();
          return true;
        });
  }

  private static <T> T ask(Scope.Factory<T> request) throws IOException {
    try {
      return request.make();
    } catch (SftpException e) {
      throw switch (e.getStatus()) {
        case SftpConstants.SSH_FX_NO_SUCH_FILE, SftpConstants.SSH_FX_NO_SUCH_PATH ->
            new NoSuchFileException(null);
        case SftpConstants.SSH_FX_PERMISSION_DENIED, SftpConstants.SSH_FX_OP_UNSUPPORTED ->
            new AccessDeniedException(null);
        case SftpConstants.SSH_FX_NO_CONNECTION, SftpConstants.SSH_FX_CONNECTION_LOST -> passing(e);
        default ->
            new FileSystemException(
                null,
                null,
                "the server answers "
                    + Problem.quote(String.valueOf(e.getMessage()))
                    + "; ask its owner");
      };
    } catch (FileSystemException e) {
      throw e;
    } catch (IOException | RuntimeSshException | UncheckedIOException | IllegalStateException e) {
      throw passing(e);
    }
  }
}
