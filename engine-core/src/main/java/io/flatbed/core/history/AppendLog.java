package io.flatbed.core.history;

import io.flatbed.api.commit.LedgerEntry;
import io.flatbed.core.disk.Disk;
import io.flatbed.core.state.LineLog;
import io.flatbed.core.state.StateFolder;
import io.flatbed.core.state.StoredJson;
import jakarta.inject.Inject;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * The ledger's entries for what a pipeline with no database has appended to files. An entry may be
 * there twice.
 */
public final class AppendLog {
  private static final String FILE = "appended.jsonl";

  private record Line(List<LedgerEntry> entries) {}

  private final LineLog<Line> log;
  private final Disk disk;

  @Inject
  AppendLog(StateFolder state, Disk disk) {
    log = new LineLog<>(state.resolve(FILE), Line.class);
    this.disk = disk;
  }

  public void add(List<LedgerEntry> entries) throws IOException {
    log.append(new Line(entries), disk);
  }

  /** Those with one of these heads, of all the pipelines in the folder. */
  public List<LedgerEntry> find(Set<String> heads) throws IOException {
    List<LedgerEntry> found = new ArrayList<>();
    try (DirectoryStream<Path> states =
        Files.newDirectoryStream(Disk.parent(Disk.parent(log.file())), Files::isDirectory)) {
      for (Path state : states) {
        found.addAll(find(heads, new LineLog<>(state.resolve(FILE), Line.class)));
      }
    }
    return found;
  }

  /** Only their lines are parsed. */
  private static List<LedgerEntry> find(Set<String> heads, LineLog<Line> log) throws IOException {
    String field = StoredJson.field("head", "").replaceFirst("\"$", "");
    List<LedgerEntry> found = new ArrayList<>();
    log.forEachLine(
        line -> {
          for (int at = line.indexOf(field); at >= 0; at = line.indexOf(field, at + 1)) {
            int start = at + field.length();
            if (heads.contains(line.substring(start, Math.max(start, line.indexOf('"', start))))) {
              found.addAll(StoredJson.read(line, Line.class, log.file()).entries());
              return;
            }
          }
        });
    return found.stream().filter(entry -> heads.contains(entry.head())).toList();
  }
}
