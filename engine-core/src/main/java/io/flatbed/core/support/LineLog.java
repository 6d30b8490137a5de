package io.flatbed.core.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.ByteStreams;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;

/**
 * An append-only file of {@link StoredJson} lines, in which a line cut off by a crash never was.
 */
public record LineLog<T extends Record>(Path file, Class<T> type) {
  /** Adds a line, and waits until it is on the disk. */
  public void append(T value) throws IOException {
    boolean isNew = Files.notExists(file);
    try (RandomAccessFile out = new RandomAccessFile(file.toFile(), "rw")) {
      long whole = wholeLength(out);
      out.setLength(whole);
      out.seek(whole);
      try {
        out.write(StoredJson.write(value));
        out.getFD().sync();
        if (isNew) {
          Disk.syncFolder(Disk.parent(file));
        }
      } catch (IOException e) {
        // The caller takes the line as unwritten, so a later run must not find it.
        out.setLength(whole);
        throw e;
      }
    }
  }

  /** Gives each line that holds this text to the action, oldest first. */
  public void read(String containing, Consumer<T> action) throws IOException {
    if (Files.notExists(file)) {
      return;
    }
    long whole;
    try (RandomAccessFile in = new RandomAccessFile(file.toFile(), "r")) {
      whole = wholeLength(in);
    }
    try (BufferedReader lines =
        new BufferedReader(
            new InputStreamReader(ByteStreams.limit(Files.newInputStream(file), whole), UTF_8))) {
      for (String line; (line = lines.readLine()) != null; ) {
        if (line.contains(containing)) {
          action.accept(StoredJson.read(line, type, file));
        }
      }
    }
  }

  private static long wholeLength(RandomAccessFile log) throws IOException {
    for (long end = log.length(); end > 0; end--) {
      log.seek(end - 1);
      if (log.read() == '\n') {
        return end;
      }
    }
    return 0;
  }
}
