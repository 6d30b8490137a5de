package io.flatbed.core.inbox;

import io.flatbed.api.problem.PipelineException;
import java.io.File;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** A pattern for paths. From its first wildcard on, and in the file's name, it ignores case. */
public final class Glob {
  private final Path base;
  private final PathMatcher matcher;
  private final int depth;
  private final String wild;

  Glob(Path folder, String pattern) {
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
    if (Files.isDirectory(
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
  List<Path> list() throws IOException {
    List<Path> found = new ArrayList<>();
    Files.walkFileTree(
        base,
        Set.of(FileVisitOption.FOLLOW_LINKS),
        depth,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
            boolean hidden =
                !folder.equals(base) && folder.getFileName().toString().startsWith(".");
            return hidden ? FileVisitResult.SKIP_SUBTREE : FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes)
              throws IOException {
            if (file.equals(base)) {
              throw new NotDirectoryException(base.toString());
            }
            if (attributes.isRegularFile() && matches(file)) {
              found.add(file);
            }
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFileFailed(Path file, IOException error) throws IOException {
            if (error instanceof NoSuchFileException && !file.equals(base)) {
              return FileVisitResult.CONTINUE;
            }
            throw error;
          }
        });
    return found;
  }

  @Override
  public String toString() {
    return base + "/" + wild;
  }
}
