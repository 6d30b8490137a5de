package io.flatbed.core.inbox;

import io.flatbed.api.problem.PipelineException;
import io.flatbed.api.store.Store;
import io.flatbed.api.store.StoredFile;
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
  private final int depth;
  private final String wild;

  Glob(Store store, Path folder, String pattern) {
    this.store = store;
    List<String> parts = List.of(pattern.replace(File.separatorChar, '/').split("/", -1));
    int fixed = 0;
    while (fixed < parts.size() - 1 && !parts.get(fixed).matches(".*[*?\\[{].*")) {
      fixed++;
    }
    wild = String.join("/", parts.subList(fixed, parts.size())).toLowerCase(Locale.ROOT);
    try {
      base =
          folder
              .resolve(fixed == 0 ? "" : String.join("/", parts.subList(0, fixed)) + "/")
              .normalize();
      matcher = folder.getFileSystem().getPathMatcher("glob:" + wild.replace("**/", "{**/,}"));
    } catch (IllegalArgumentException e) {
      throw new PipelineException(
          "files: " + pattern + " is not a glob; write it like inbox/*.csv");
    }
    depth = wild.contains("**") ? Integer.MAX_VALUE : parts.size() - fixed;
    if (store.isFolder(
        base.resolve(wild.matches("[\\w .-]*") ? parts.get(parts.size() - 1) : "not a folder"))) {
      throw new PipelineException("files: " + pattern + " is a folder; write it like inbox/*.csv");
    }
  }

  /** Whether a file at this path would be listed. */
  public boolean matches(Path file) {
    return file.startsWith(base)
        && matcher.matches(Path.of(base.relativize(file).toString().toLowerCase(Locale.ROOT)));
  }

  /** The files that match, outside hidden folders. */
  List<StoredFile> list() throws IOException {
    return store.list(base, depth, this::matches);
  }

  @Override
  public String toString() {
    return base + "/" + wild;
  }
}
