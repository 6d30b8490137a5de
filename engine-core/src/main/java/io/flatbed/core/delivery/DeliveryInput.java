package io.flatbed.core.delivery;

import static java.util.Objects.requireNonNull;

import com.google.common.util.concurrent.Uninterruptibles;
import io.flatbed.api.Input;
import io.flatbed.api.option.Limits;
import io.flatbed.api.problem.FailedException;
import io.flatbed.api.store.Store;
import io.flatbed.core.content.Fingerprint;
import io.flatbed.core.disk.Disk;
import io.flatbed.core.inbox.InboxFile;
import io.flatbed.core.input.FileInput;
import io.flatbed.core.state.Scratch;
import io.flatbed.core.support.Threads;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;

/**
 * The bytes of one delivery, which are none if it reads no file. Closing it ends the work on them.
 */
final class DeliveryInput implements AutoCloseable {
  private static final Input NOTHING =
      new Input() {
        @Override
        public InputStream open() {
          return InputStream.nullInputStream();
        }

        @Override
        public InputStream openText(Charset encoding) {
          return open();
        }
      };

  private final Optional<InboxFile> file;
  private final Store store;
  private volatile Input content = NOTHING;
  private volatile Future<Optional<Fingerprint>> fingerprint;
  private volatile boolean closed;

  DeliveryInput(Job job, Store store) {
    this.store = store;
    file = job.file();
    fingerprint =
        CompletableFuture.completedFuture(
            Optional.ofNullable(
                job instanceof Job.Replay replay ? replay.first().content() : null));
  }

  /** Gets the file from its store, once for all the readings. */
  void fetch(Scratch scratch, Limits limits) throws IOException {
    if (file.isPresent()) {
      content =
          new FileInput(
              file.get().path(),
              store.fetch(file.get().stored(), scratch::file),
              limits.unzippedSize());
    }
  }

  Input content() {
    return content;
  }

  /** How far the file has been read. */
  long position() {
    return content instanceof FileInput read ? read.position() : 0;
  }

  /** Starts on the file's fingerprint, to have it by the time that the database has connected. */
  void startFingerprint(Threads threads) {
    if (file.isPresent()) {
      fingerprint = threads.start(() -> Optional.of(Fingerprint.of(content, () -> !closed)));
    }
  }

  /** Waits for the fingerprint, if one is known or was started. */
  Optional<Fingerprint> fingerprint() throws IOException {
    try {
      return requireNonNull(Uninterruptibles.getUninterruptibly(fingerprint));
    } catch (ExecutionException e) {
      throw Threads.rethrown(e);
    }
  }

  /** Fails if the file is not as it was when the delivery began. */
  void requireUnchanged() throws IOException {
    if (file.isPresent() && !store.holds(file.get().stored())) {
      throw new FailedException(
          file.get().path()
              + " changed while it was read; it loads on a later run, once it is complete");
    }
  }

  /** Whether a file that the glob found has gone, as it does when another host takes it. */
  boolean hasVanished() {
    try {
      return file.isPresent()
          && !file.get().named()
          && store.find(file.get().path()).isEmpty()
          && store.isFolder(Disk.parent(file.get().path()));
    } catch (IOException cannotTell) {
      return false;
    }
  }

  @Override
  public void close() {
    closed = true;
  }
}
