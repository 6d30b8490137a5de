package io.flatbed.plugin.split;

import io.flatbed.api.Context;
import io.flatbed.api.commit.OutputFiles;
import io.flatbed.api.problem.RejectedException;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The files of one split. Their bytes wait in memory, under one budget, so no file is held open.
 */
final class PartFiles {
  private static final int MOST_WAITING_BYTES = 16 << 20;
  private static final int WORTH_A_WRITE = 64 * 1024;

  private final Split options;
  private final byte[] start;
  private final OutputFiles outputs;
  private final Set<Part> waiting = new LinkedHashSet<>();
  private long waitingBytes;
  private int count;

  PartFiles(Split options, byte[] start, Context context) {
    this.options = options;
    this.start = start;
    this.outputs = context.outputs();
  }

  /** Starts a file with its header. */
  Part start(Path target) throws IOException {
    if (++count > options.maxFiles()) {
      throw new RejectedException(
          "too-many-files",
          "the split would make more than " + options.maxFiles() + " files",
          "check its columns, or raise max-files");
    }
    Part part = new Part(options.format().stage(target, outputs).toFile());
    part.write(start);
    return part;
  }

  boolean exists(Path part) {
    return outputs.exists(part);
  }

  void remove(Path leftover) {
    outputs.remove(leftover);
  }

  void flush() throws IOException {
    for (Part part : List.copyOf(waiting)) {
      part.append(start, 0, 0);
    }
  }

  /** One file. */
  final class Part extends OutputStream {
    private final File file;
    private @Nullable ByteArrayOutputStream held;
    private long size;

    private Part(File file) {
      this.file = file;
    }

    long size() {
      return size;
    }

    @Override
    public void write(int value) throws IOException {
      write(new byte[] {(byte) value});
    }

    @Override
    public void write(byte[] bytes, int from, int length) throws IOException {
      size += length;
      if (length + (held == null ? 0 : held.size()) >= WORTH_A_WRITE) {
        append(bytes, from, length);
        return;
      }
      if (held == null) {
        held = new ByteArrayOutputStream(length);
        waiting.add(this);
      }
      held.write(bytes, from, length);
      waitingBytes += length;
      if (waitingBytes > MOST_WAITING_BYTES) {
        PartFiles.this.flush();
      }
    }

    /** Writes what is held, and then these bytes. */
    private void append(byte[] bytes, int from, int length) throws IOException {
      try (OutputStream out = new FileOutputStream(file, true)) {
        if (held != null) {
          held.writeTo(out);
          waitingBytes -= held.size();
          waiting.remove(this);
          held = null;
        }
        out.write(bytes, from, length);
      }
    }
  }
}
