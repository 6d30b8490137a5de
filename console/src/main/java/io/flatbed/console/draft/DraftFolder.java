package io.flatbed.console.draft;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.flatbed.api.problem.FailedException;
import io.flatbed.engine.Amendments;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Optional;
import org.apache.commons.io.file.PathUtils;

/**
 * One draft on the disk. It exists once its {@code draft.json} does, and each change is whole and
 * durable.
 */
record DraftFolder(Path path) {
  private static final int VERSION = 1;
  private static final ObjectMapper JSON = new ObjectMapper();

  /**
   * What never changes.
   *
   * @param name the file's
   * @param mends a delivery's id, or empty
   * @param digest that of an uploaded file, or empty
   */
  record Origin(
      String feed, String by, Draft.Kind kind, String name, String mends, String digest) {}

  /**
   * How far it has come.
   *
   * @param revision rises with each change, so that nobody loads what they have not seen
   * @param attempt rises with each rejection, since a submission's id has only one outcome
   * @param delivery the id of its latest, or empty
   * @param changed in milliseconds since 1970
   */
  record Progress(
      Draft.Stage stage,
      List<Amendments.Rename> renames,
      int edits,
      int revision,
      int attempt,
      String delivery,
      long changed) {}

  record Stored(int version, Origin origin, Progress progress) {}

  Path file(String name) {
    return path.resolve("file").resolve(name);
  }

  Path checks() {
    return path.resolve("checks");
  }

  Optional<Stored> read() throws IOException {
    Path file = path.resolve("draft.json");
    if (Files.notExists(file)) {
      return Optional.empty();
    }
    JsonNode stored = JSON.readTree(file.toFile());
    if (stored.path("version").asInt() != VERSION) {
      throw new FailedException(file + " was written by a later release of Flatbed; run that one");
    }
    return Optional.of(JSON.treeToValue(stored, Stored.class));
  }

  void write(Origin origin, Progress progress) throws IOException {
    replace(path.resolve("draft.json"), new Stored(VERSION, origin, progress));
  }

  /** Each edit has a file of its own, since one may list a million lines. */
  Amendments.Edit readEdit(int number) throws IOException {
    return JSON.readValue(path.resolve("edit-" + number + ".json").toFile(), Amendments.Edit.class);
  }

  void writeEdit(int number, Amendments.Edit edit) throws IOException {
    replace(path.resolve("edit-" + number + ".json"), edit);
  }

  /** Writes the file that is handed in. */
  void receive(String name, Drafts.Content content) throws IOException {
    Path file = file(name);
    Files.createDirectories(path.resolve("file"));
    try (FileOutputStream out = new FileOutputStream(file.toFile())) {
      content.writeTo(out);
      out.getFD().sync();
    }
    syncNames(path.resolve("file"));
  }

  /** Deletes all but what says that it is done. */
  void dropValues() throws IOException {
    try (DirectoryStream<Path> parts = Files.newDirectoryStream(path, "{file,checks,edit-*}")) {
      for (Path part : parts) {
        PathUtils.delete(part);
      }
    }
  }

  void delete() throws IOException {
    Files.deleteIfExists(path.resolve("draft.json"));
    PathUtils.deleteDirectory(path);
  }

  static void syncNames(Path folder) throws IOException {
    // Windows cannot open a folder to sync it.
    if (File.separatorChar == '/') {
      try (FileChannel names = FileChannel.open(folder)) {
        names.force(true);
      }
    }
  }

  private void replace(Path file, Record content) throws IOException {
    Path next = path.resolve("next.tmp");
    Files.write(
        next,
        JSON.writeValueAsBytes(content),
        StandardOpenOption.CREATE,
        StandardOpenOption.TRUNCATE_EXISTING,
        StandardOpenOption.DSYNC);
    Files.move(next, file, StandardCopyOption.ATOMIC_MOVE);
    syncNames(path);
  }
}
