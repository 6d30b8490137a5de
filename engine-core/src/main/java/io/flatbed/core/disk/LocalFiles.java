package io.flatbed.core.disk;

import io.flatbed.api.store.FileVersion;
import io.flatbed.api.store.StoredFile;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;

/** Looks at the local disk, and changes nothing. */
public final class LocalFiles {
  private LocalFiles() {}

  public static Optional<StoredFile> find(Path file) throws IOException {
    try {
      return Optional.of(describe(file, Files.readAttributes(file, BasicFileAttributes.class)));
    } catch (NoSuchFileException e) {
      return Optional.empty();
    }
  }

  public static List<StoredFile> list(Path base, int depth, Predicate<Path> wanted)
      throws IOException {
    List<StoredFile> found = new ArrayList<>();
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
            if (attributes.isRegularFile() && wanted.test(file)) {
              found.add(describe(file, attributes));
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

  private static StoredFile describe(Path file, BasicFileAttributes attributes) {
    return new StoredFile(
        file,
        new FileVersion(
            attributes.size(), attributes.lastModifiedTime().to(TimeUnit.MICROSECONDS)));
  }
}
