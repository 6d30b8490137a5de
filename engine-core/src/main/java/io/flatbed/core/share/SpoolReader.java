package io.flatbed.core.share;

import io.flatbed.api.problem.FailedException;
import io.flatbed.core.flow.Recording;
import io.flatbed.core.support.Failures;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Goes through the spools of an input's shares. It reads only the heads, and leaves each body to
 * the worker that takes it on.
 */
final class SpoolReader implements Supplier<Optional<Recording.Stored>> {
  private final Path folder;
  private final Deque<Answer> left;
  private long position;
  private long records;
  private long linesBefore;

  SpoolReader(Path folder, List<Answer> answers) {
    this.folder = folder;
    left = new ArrayDeque<>(answers);
  }

  @Override
  public Optional<Recording.Stored> get() {
    while (!left.isEmpty() && position >= left.element().bytes()) {
      Answer done = left.remove();
      if (position != done.bytes() || records != done.records()) {
        throw damaged(folder.resolve(done.spool()));
      }
      linesBefore += done.lines();
      position = 0;
      records = 0;
    }
    if (left.isEmpty()) {
      return Optional.empty();
    }
    Path file = folder.resolve(left.element().spool());
    ByteBuffer head = ByteBuffer.wrap(read(file, position, Spool.HEAD));
    int length = head.getInt();
    int count = head.getInt();
    int checksum = head.getInt();
    long start = position + Spool.HEAD;
    long lines = linesBefore;
    position = start + length;
    records += count;
    if (length <= 0
        || count <= 0
        || position > left.element().bytes()
        || records > left.element().records()) {
      throw damaged(file);
    }
    return Optional.of(
        new Recording.Stored(
            count,
            firstRecord -> {
              byte[] body = read(file, start, length);
              if (Spool.checksum(body, 0) != checksum) {
                throw damaged(file);
              }
              return Spool.decode(body, count, firstRecord, lines, file);
            }));
  }

  private static byte[] read(Path file, long position, int length) {
    try (RandomAccessFile in = new RandomAccessFile(file.toFile(), "r")) {
      byte[] bytes = new byte[length];
      in.seek(position);
      in.readFully(bytes);
      return bytes;
    } catch (IOException e) {
      throw new FailedException(
          "cannot read " + file + ", which an executor has written: " + Failures.reason(e), e);
    }
  }

  private static FailedException damaged(Path file) {
    return new FailedException(
        file + " is not as an executor wrote it; check the shared file system, and run again");
  }
}
