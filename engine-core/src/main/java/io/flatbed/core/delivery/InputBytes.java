package io.flatbed.core.delivery;

import static java.util.Objects.requireNonNull;

import com.google.common.util.concurrent.Uninterruptibles;
import io.flatbed.api.Input;
import io.flatbed.core.content.Fingerprint;
import io.flatbed.core.inbox.InboxFile;
import io.flatbed.core.input.FileInput;
import io.flatbed.core.input.Unpacker;
import io.flatbed.core.support.SharedScope;
import io.flatbed.core.support.Threads;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/** The bytes of a file or of an archive's entry, or none. Closing it ends the work on them. */
final class InputBytes implements AutoCloseable {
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

  /** What tells it from the delivery's others. */
  final String name;

  final Optional<InboxFile> file;

  /** Its name in the archive, or empty. */
  final String entry;

  final long size;
  final Input content;

  /** What the sources that read it hold. */
  final SharedScope scope = new SharedScope();

  private volatile @Nullable Future<Optional<Fingerprint>> fingerprint;
  private volatile boolean closed;

  InputBytes(String name, InboxFile file, Unpacker.Unpacked unpacked) {
    this.name = name;
    this.file = Optional.of(file);
    entry = unpacked.entry();
    size = unpacked.size();
    content = unpacked.input();
  }

  /** No bytes, perhaps in place of some that had a fingerprint. */
  InputBytes(String name, @Nullable Fingerprint known) {
    this.name = name;
    file = Optional.empty();
    entry = "";
    size = 0;
    content = NOTHING;
    fingerprint = CompletableFuture.completedFuture(Optional.ofNullable(known));
  }

  /** How far it has been read. */
  long position() {
    return content instanceof FileInput read ? read.position() : 0;
  }

  /** Starts on the fingerprint, unless that is under way. */
  synchronized void startFingerprint(Executor threads) {
    if (fingerprint == null) {
      FutureTask<Optional<Fingerprint>> task =
          new FutureTask<>(() -> Optional.of(Fingerprint.of(content, () -> !closed)));
      threads.execute(task);
      fingerprint = task;
    }
  }

  /** Waits for the fingerprint, or takes it. */
  Optional<Fingerprint> fingerprint() throws IOException {
    startFingerprint(Runnable::run);
    try {
      return requireNonNull(Uninterruptibles.getUninterruptibly(requireNonNull(fingerprint)));
    } catch (ExecutionException e) {
      throw Threads.rethrown(e);
    }
  }

  @Override
  public void close() {
    closed = true;
    scope.close();
  }
}
