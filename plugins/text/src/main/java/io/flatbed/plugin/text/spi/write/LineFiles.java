package io.flatbed.plugin.text.spi.write;

import io.flatbed.api.data.Cells;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * The files of one sink. Each run of lines gets its place in turn, and is then written there on any
 * core. Short runs wait in memory, under one budget, so no file is held open.
 */
public final class LineFiles implements Closeable {
  private static final int MOST_WAITING_BYTES = 16 << 20;
  private static final int WORTH_A_WRITE = 64 * 1024;
  private static final int WORTH_A_COPY = 16 * 1024;
  private static final int MOST_UNDER_WAY = 4;

  private final Executor threads;
  private final Set<LineFile> waiting = new LinkedHashSet<>();
  private final Deque<CompletableFuture<Void>> underWay = new ArrayDeque<>();
  private long waitingBytes;

  public LineFiles(Executor threads) {
    this.threads = threads;
  }

  /** Starts on a file that is empty. */
  public LineFile open(Path file) {
    return new LineFile(file);
  }

  /** Returns once all that the files have been given is in them. */
  public void finish() throws IOException {
    writeWaiting();
    while (!underWay.isEmpty()) {
      awaitFirst();
    }
  }

  /** Only waits, so that no write comes after a file is gone. */
  @Override
  public void close() {
    underWay.forEach(write -> write.exceptionally(any -> null).join());
    underWay.clear();
  }

  private void writeWaiting() throws IOException {
    for (LineFile file : List.copyOf(waiting)) {
      file.writeHeld();
    }
  }

  private void awaitFirst() throws IOException {
    try {
      underWay.remove().join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof UncheckedIOException failure
          ? failure.getCause()
          : new IOException(e.getCause());
    }
  }

  /** One file. */
  public final class LineFile extends OutputStream {
    private final Path file;
    private @Nullable ByteArrayOutputStream held;
    private long placed;

    private LineFile(Path file) {
      this.file = file;
    }

    public long size() {
      return placed + (held == null ? 0 : held.size());
    }

    /** Adds a range of rows. Those that lie together in memory are not copied. */
    public void add(Cells lines, int from, int to) throws IOException {
      Lines.forEachRun(lines, from, to, this::addRun);
    }

    private void addRun(byte[] bytes, int from, int length) throws IOException {
      if (length < WORTH_A_COPY) {
        write(bytes, from, length);
      } else {
        writeHeld();
        place(bytes, from, length);
      }
    }

    @Override
    public void write(int value) throws IOException {
      write(new byte[] {(byte) value});
    }

    @Override
    public void write(byte[] bytes, int from, int length) throws IOException {
      if (held == null) {
        held = new ByteArrayOutputStream(length);
        waiting.add(this);
      }
      held.write(bytes, from, length);
      waitingBytes += length;
      if (held.size() >= WORTH_A_WRITE) {
        writeHeld();
      } else if (waitingBytes > MOST_WAITING_BYTES) {
        writeWaiting();
      }
    }

    private void writeHeld() throws IOException {
      if (held != null) {
        byte[] bytes = held.toByteArray();
        held = null;
        waiting.remove(this);
        waitingBytes -= bytes.length;
        place(bytes, 0, bytes.length);
      }
    }

    private void place(byte[] bytes, int from, int length) throws IOException {
      if (underWay.size() == MOST_UNDER_WAY) {
        awaitFirst();
      }
      long position = placed;
      placed += length;
      underWay.add(
          CompletableFuture.runAsync(() -> writeAt(position, bytes, from, length), threads));
    }

    private void writeAt(long position, byte[] bytes, int from, int length) {
      try (RandomAccessFile out = new RandomAccessFile(file.toFile(), "rw")) {
        out.seek(position);
        out.write(bytes, from, length);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
