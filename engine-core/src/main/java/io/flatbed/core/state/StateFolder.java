package io.flatbed.core.state;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.flatbed.core.disk.Disk;
import io.flatbed.core.disk.FileNames;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * Where one pipeline keeps its state.
 *
 * @param home the pipeline's folder, or its project's
 * @param environment the project's, or empty
 * @param name what the state is kept under, which does not change if that folder moves
 */
public record StateFolder(Path home, String environment, String name) {
  public static final String ROOT = ".flatbed";

  public StateFolder(Path home, String name) {
    this(home, "", name);
  }

  /**
   * The state of a pipeline that has been given a name. One that is or was a default, FOLDER/FILE,
   * has the state that the file had without it.
   */
  public static StateFolder ofNamed(Path home, String name, String defaultName) {
    StateFolder own = new StateFolder(home, name);
    StateFolder unnamed = new StateFolder(home, name.substring(name.indexOf('/') + 1));
    return !Files.exists(own.path()) && (name.equals(defaultName) || unnamed.hasDeliveredAs(name))
        ? unnamed
        : own;
  }

  /** The folder itself, which need not exist. */
  public Path path() {
    return root().resolve("pipelines").resolve(FileNames.escape(name));
  }

  /** A place in it, which need not exist. */
  public Path resolve(String part) {
    return path().resolve(part);
  }

  public Path history() {
    return resolve("history.jsonl");
  }

  /** The folder that all pipelines of the home share; it is made if need be. */
  public Path shared() throws IOException {
    return Disk.privateFolder(root());
  }

  /** Whether a delivery has been begun with it. */
  public boolean isUsed() {
    return Files.exists(history()) || Files.exists(resolve("journal"));
  }

  public Path root() {
    return environment.isEmpty()
        ? home.resolve(ROOT)
        : home.resolve(ROOT).resolve("environments").resolve(FileNames.escape(environment));
  }

  /** The same pipeline's in each environment that has state, and is not among some. */
  public List<StateFolder> inEnvironmentsOtherThan(List<String> known) {
    String[] folders = home.resolve(ROOT).resolve("environments").toFile().list();
    return Stream.of(requireNonNullElse(folders, new String[0]))
        .filter(folder -> known.stream().map(FileNames::escape).noneMatch(folder::equals))
        .sorted()
        .map(folder -> new StateFolder(home, folder, name))
        .toList();
  }

  private boolean hasDeliveredAs(String pipeline) {
    if (!Files.exists(history())) {
      return false;
    }
    String mention = StoredJson.field("pipeline", pipeline);
    try (BufferedReader lines =
        new BufferedReader(new InputStreamReader(Files.newInputStream(history()), UTF_8))) {
      return lines.lines().anyMatch(line -> line.contains(mention));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
