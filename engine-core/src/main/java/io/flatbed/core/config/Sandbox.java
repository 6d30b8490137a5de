package io.flatbed.core.config;

import static java.util.Objects.requireNonNull;

import io.flatbed.core.disk.FileNames;
import io.flatbed.core.disk.RemotePath;
import java.nio.file.Files;
import java.nio.file.Path;

/** A scratch copy of a project, into which every path leads and from which nothing is sent. */
public record Sandbox(Path original, Path copy) {

  /** Where a file is that a text names from a folder of the copy. */
  Path place(Path folder, String text) {
    Path file = folder.resolve(text).normalize();
    if (file.startsWith(copy)) {
      return file;
    } else if (file.startsWith(original)) {
      return copy.resolve(original.relativize(file));
    }
    return inside(Path.of(text).isAbsolute() ? file : copy.relativize(file));
  }

  Path place(RemotePath file) {
    return inside(
        Path.of(
            requireNonNull(file.connection()),
            file.names().stream().map(FileNames::onLocalDisk).toArray(String[]::new)));
  }

  /** A file that is only read may lie beside the project, and so not have been copied. */
  Path toRead(Path file) {
    return file.startsWith(copy) || Files.exists(file)
        ? file
        : original.resolve(copy.relativize(file)).normalize();
  }

  private Path inside(Path names) {
    Path place = copy;
    for (Path name : names) {
      place = name.toString().equals("..") ? place : place.resolve(name);
    }
    return place;
  }
}
