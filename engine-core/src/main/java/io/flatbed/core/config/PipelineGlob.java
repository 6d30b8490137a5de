package io.flatbed.core.config;

import com.google.common.collect.Streams;
import io.flatbed.api.store.StoredFile;
import io.flatbed.core.config.yaml.InvalidPipelineException;
import io.flatbed.core.disk.LocalFiles;
import io.flatbed.core.support.Failures;
import io.flatbed.engine.Place;
import java.io.IOException;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.List;

/** One of a project's {@code pipelines}. It does not look into hidden folders. */
record PipelineGlob(Path base, PathMatcher matcher, int depth, Place place) {

  static PipelineGlob of(Path folder, String glob, Place place) {
    int wild = glob.replaceFirst("[*?\\[{].*", "").lastIndexOf('/') + 1;
    String rest = glob.substring(wild);
    try {
      Path base = folder.resolve(glob.substring(0, wild)).normalize();
      if (base.toAbsolutePath().normalize().startsWith(folder.toAbsolutePath().normalize())) {
        return new PipelineGlob(
            base,
            folder.getFileSystem().getPathMatcher("glob:" + rest.replace("**/", "{**/,}")),
            rest.contains("**") ? Integer.MAX_VALUE : rest.split("/", -1).length,
            place);
      }
    } catch (IllegalArgumentException e) {
      // It is refused like one that leads outside.
    }
    throw new InvalidPipelineException(
        place, glob + " is not a glob inside this folder; write it like feeds/*.yaml");
  }

  boolean matches(Path file) {
    Path inside = base.toAbsolutePath().normalize().relativize(file.toAbsolutePath().normalize());
    return matcher.matches(inside)
        && Streams.stream(inside).noneMatch(name -> name.toString().startsWith("."));
  }

  List<Path> list() {
    try {
      return LocalFiles.list(base, depth, file -> matcher.matches(base.relativize(file))).stream()
          .map(StoredFile::path)
          .toList();
    } catch (IOException e) {
      throw new InvalidPipelineException(place, Failures.describe(e));
    }
  }
}
