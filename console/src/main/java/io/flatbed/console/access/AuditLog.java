package io.flatbed.console.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.base.Ascii;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.commons.io.input.ReversedLinesFileReader;

/**
 * Who did what, as a line of JSON each. A line is on the disk before its action begins, and holds
 * no values.
 */
public final class AuditLog {
  /** A page of it looks no further back. */
  private static final int MOST_READ = 10_000;

  private static final ObjectMapper JSON =
      new ObjectMapper().disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);

  /** The feed is empty for what concerns none. */
  public record Entry(
      String time, String user, String address, String action, String feed, String detail) {}

  private final Path file;

  public AuditLog(Path file) throws IOException {
    this.file = file;
    try (RandomAccessFile log = new RandomAccessFile(file.toFile(), "rw")) {
      log.seek(Math.max(0, log.length() - 1));
      // A line that a crash cut off must not spoil the next.
      if (log.length() > 0 && log.read() != '\n') {
        log.write('\n');
      }
    }
  }

  public Path file() {
    return file;
  }

  /** The file is opened each time, so that it can be rotated. */
  public synchronized void add(
      String user, String address, String action, String feed, String detail) throws IOException {
    Entry entry =
        new Entry(
            OffsetDateTime.now(ZoneId.systemDefault())
                .withNano(0)
                .format(DateTimeFormatter.ISO_OFFSET_DATE_TIME),
            user,
            address,
            action,
            feed,
            Ascii.truncate(detail, 500, "..."));
    Files.writeString(
        file,
        JSON.writeValueAsString(entry) + "\n",
        StandardOpenOption.CREATE,
        StandardOpenOption.APPEND,
        StandardOpenOption.DSYNC);
  }

  /** Newest first. */
  public List<Entry> latest(Predicate<Entry> wanted, int most) throws IOException {
    List<Entry> found = new ArrayList<>();
    if (Files.exists(file)) {
      try (ReversedLinesFileReader lines =
          ReversedLinesFileReader.builder().setPath(file).setCharset(UTF_8).get()) {
        String line;
        for (int read = 0;
            read < MOST_READ && found.size() < most && (line = lines.readLine()) != null;
            read++) {
          parse(line).filter(wanted).ifPresent(found::add);
        }
      }
    }
    return found;
  }

  private static Optional<Entry> parse(String line) {
    try {
      return Optional.of(JSON.readValue(line, Entry.class));
    } catch (JsonProcessingException cutOff) {
      return Optional.empty();
    }
  }
}
