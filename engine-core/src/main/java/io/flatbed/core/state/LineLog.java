package io.flatbed.core.state;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.common.io.ByteStreams;
import io.flatbed.api.problem.FailedException;
import io.flatbed.core.disk.Disk;
import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.io.RandomAccessFile;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.ObjLongConsumer;
import java.util.function.Predicate;
import org.apache.commons.io.input.ReversedLinesFileReader;

/**
 * An append-only file of {@link StoredJson} lines, in which a line cut off by a crash never was.
 */
public record LineLog<T extends Record>(Path file, Class<T> type) {
  /** Adds a line, and waits until it is on the disk. */
  public void append(T value, Disk disk) throws IOException {
    disk.writeAt(file, wholeLength(), StoredJson.write(value));
  }

  /**
   * Gives each line that holds this text to the action, oldest first.
   *
   * @param damage hears of each line that is no record, and may throw
   */
  public void read(String containing, Consumer<T> action, Consumer<FailedException> damage)
      throws IOException {
    forEachLine(
        line -> {
          if (line.contains(containing)) {
            parse(line, damage).ifPresent(action);
          }
        });
  }

  /**
   * Gives each line to the action, oldest first, for a caller that will {@link #parse} only a few.
   */
  public void forEachLine(Consumer<String> action) throws IOException {
    if (Files.notExists(file)) {
      return;
    }
    try (BufferedReader lines =
        new BufferedReader(
            new InputStreamReader(
                ByteStreams.limit(Files.newInputStream(file), wholeLength()), UTF_8))) {
      for (String line; (line = lines.readLine()) != null; ) {
        action.accept(line);
      }
    }
  }

  /**
   * Gives each whole line from a place on to the action, with its own place, and tells where the
   * last one ends.
   */
  public long forEachLineFrom(long start, ObjLongConsumer<String> action) throws IOException {
    long place = start;
    try (FileChannel log = FileChannel.open(file)) {
      InputStream rest = Channels.newInputStream(log.position(start));
      ByteArrayOutputStream line = new ByteArrayOutputStream();
      byte[] chunk = new byte[1 << 16];
      for (int length; (length = rest.read(chunk)) > 0; ) {
        int from = 0;
        for (int at = 0; at < length; at++) {
          if (chunk[at] == '\n') {
            line.write(chunk, from, at - from);
            action.accept(line.toString(UTF_8), place);
            place += line.size() + 1;
            line.reset();
            from = at + 1;
          }
        }
        line.write(chunk, from, length - from);
      }
    }
    return place;
  }

  /** What stands from a place to the end of its line; empty past the end of the file. */
  public String lineAt(long place) throws IOException {
    try (FileChannel log = FileChannel.open(file)) {
      return requireNonNullElse(
          new BufferedReader(
                  new InputStreamReader(Channels.newInputStream(log.position(place)), UTF_8))
              .readLine(),
          "");
    }
  }

  /** Adds a line that may be lost in a power cut. */
  public void appendUnsynced(T value) throws IOException {
    long whole = wholeLength();
    try (FileChannel log =
        FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
      Channels.newOutputStream(log.truncate(whole).position(whole)).write(StoredJson.write(value));
    }
  }

  /** Drops the other lines, all at once. */
  public void keepOnly(Predicate<String> wanted, Disk disk) throws IOException {
    if (Files.notExists(file)) {
      return;
    }
    Path next = file.resolveSibling(file.getFileName() + ".next");
    try (PrintWriter out = new PrintWriter(Files.newBufferedWriter(next))) {
      forEachLine(line -> out.print(wanted.test(line) ? line + "\n" : ""));
      if (out.checkError()) {
        throw new FileSystemException(next.toString(), null, "cannot be written");
      }
    }
    disk.sync(List.of(next));
    disk.renameOver(next, file);
  }

  public Optional<T> parse(String line, Consumer<FailedException> damage) {
    return StoredJson.read(line, type, file, damage);
  }

  /** Like {@link #read}, for the last few records that pass a test, newest first. */
  public List<T> last(
      String containing, Predicate<T> wanted, int most, Consumer<FailedException> damage)
      throws IOException {
    return last(line -> line.contains(containing), wanted, most, damage);
  }

  /** The same, parsing only the lines that pass a first test. */
  public List<T> last(
      Predicate<String> likely, Predicate<T> wanted, int most, Consumer<FailedException> damage)
      throws IOException {
    List<T> found = new ArrayList<>();
    long whole = wholeLength();
    if (whole == 0) {
      return found;
    }
    try (ReversedLinesFileReader lines =
        ReversedLinesFileReader.builder().setPath(file).setCharset(UTF_8).get()) {
      if (whole < Files.size(file)) {
        lines.readLine();
      }
      for (String line; found.size() < most && (line = lines.readLine()) != null; ) {
        if (likely.test(line)) {
          parse(line, damage).filter(wanted).ifPresent(found::add);
        }
      }
    }
    return found;
  }

  private long wholeLength() throws IOException {
    if (Files.notExists(file)) {
      return 0;
    }
    try (RandomAccessFile log = new RandomAccessFile(file.toFile(), "r")) {
      for (long end = log.length(); end > 0; end--) {
        log.seek(end - 1);
        if (log.read() == '\n') {
          return end;
        }
      }
      return 0;
    }
  }
}
