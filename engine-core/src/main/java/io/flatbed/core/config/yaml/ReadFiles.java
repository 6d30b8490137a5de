package io.flatbed.core.config.yaml;

import io.flatbed.api.store.FileVersion;
import java.io.File;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** The files that something was read from, each as it was then. */
public final class ReadFiles {
  private final Map<Path, Optional<FileVersion>> versions = new ConcurrentHashMap<>();
  private final UnaryOperator<Path> locating;

  public ReadFiles() {
    this(UnaryOperator.identity());
  }

  /** For a copy of a project, whose files may name some that were not copied. */
  public ReadFiles(UnaryOperator<Path> locating) {
    this.locating = locating;
  }

  /** Notes a file, which need not exist, before it is read. Gives where to read it. */
  public Path note(Path named) {
    Path file = locating.apply(named);
    versions.computeIfAbsent(file.toAbsolutePath().normalize(), ReadFiles::versionOf);
    return file;
  }

  /** A further reading, which rests on these files too. */
  public ReadFiles fork() {
    ReadFiles fork = new ReadFiles(locating);
    fork.versions.putAll(versions);
    return fork;
  }

  public Set<Path> paths() {
    return versions.keySet();
  }

  /** Whether any differs from what a look at the disk gives. It looks at them all. */
  public boolean haveChanged(Function<Path, Optional<FileVersion>> look) {
    boolean changed = false;
    for (Map.Entry<Path, Optional<FileVersion>> file : versions.entrySet()) {
      changed |= !look.apply(file.getKey()).equals(file.getValue());
    }
    return changed;
  }

  /** A watch asks this of hundreds that are missing, for which the newer API would throw. */
  public static Optional<FileVersion> versionOf(Path path) {
    File file = path.toFile();
    long modified = file.lastModified();
    return modified == 0
        ? Optional.empty()
        : Optional.of(new FileVersion(file.length(), modified * 1000));
  }
}
