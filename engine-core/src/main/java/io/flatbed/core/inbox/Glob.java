package io.flatbed.core.inbox;

import static java.util.stream.Collectors.joining;

import io.flatbed.api.problem.PipelineException;
import io.flatbed.api.store.Store;
import io.flatbed.api.store.StoredFile;
import io.flatbed.core.config.PathNames;
import io.flatbed.core.disk.FileNames;
import io.flatbed.core.disk.RemotePath;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.List;
import java.util.Locale;

/** A pattern for paths. From its first wildcard on, and in the file's name, it ignores case. */
public final class Glob {
  private final Store store;
  private final Path base;
  private final PathMatcher matcher;
  private final PathMatcher ofTheName;
  private final int depth;

  Glob(Store store, PathNames paths, String pattern) {
    this.store = store;
    List<String> parts = List.of(pattern.replace(File.separatorChar, '/').split("/", -1));
    int fixed = 0;
    while (fixed < parts.size() - 1 && !parts.get(fixed).matches(".*[*?\\[{].*")) {
      fixed++;
    }
    String wild = String.join("/", parts.subList(fixed, parts.size())).toLowerCase(Locale.ROOT);
    try {
      base = paths.resolve(fixed == 0 ? "" : String.join("/", parts.subList(0, fixed)) + "/");
      matcher =
          paths.folder().getFileSystem().getPathMatcher("glob:" + wild.replace("**/", "{**/,}"));
      ofTheName = paths.folder().getFileSystem().getPathMatcher("glob:" + lastName(wild));
    } catch (IllegalArgumentException e) {
      throw new PipelineException(
          "files: " + pattern + " is not a glob; write it like inbox/*.csv");
    }
    depth = wild.contains("**") ? Integer.MAX_VALUE : parts.size() - fixed;
    // A server that is away is for the listing to report.
    if (wild.matches("[\\w .-]*")
        && (base instanceof RemotePath
            ? wild.isEmpty()
            : store.isFolder(base.resolve(parts.get(parts.size() - 1))))) {
      throw new PipelineException("files: " + pattern + " is a folder; write it like inbox/*.csv");
    }
  }

  /** Whether a file at this path would be listed. */
  public boolean matches(Path file) {
    if (!file.startsWith(base)) {
      return false;
    }
    Path inside = base.relativize(file);
    String text =
        inside instanceof RemotePath remote
            ? remote.names().stream().map(FileNames::onLocalDisk).collect(joining("/"))
            : inside.toString();
    return matcher.matches(Path.of(text.toLowerCase(Locale.ROOT)));
  }

  /** The files that match, outside hidden folders. */
  List<StoredFile> list() throws IOException {
    return store.list(base, depth, this::matches);
  }

  /** Whether a file of this name would be listed, in the right folder. */
  boolean matchesName(String name) {
    return ofTheName.matches(Path.of(name.toLowerCase(Locale.ROOT)));
  }

  /** Where a choice in braces spans folders, that is any name. */
  private static String lastName(String wild) {
    String last = wild.substring(wild.lastIndexOf('/') + 1);
    return last.matches("[^{]*}.*") ? "*" : last;
  }
}
