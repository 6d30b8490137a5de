package io.flatbed.core.project.test;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import io.flatbed.api.store.StoredFile;
import io.flatbed.core.disk.Disk;
import io.flatbed.core.disk.LocalFiles;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compares a file with what was expected, byte for byte. */
final class ExpectedFile {
  private static final int MOST_NAMED = 10;

  /** In an expected file's name, it stands for what differs between runs, such as a time. */
  private static final String ANY = "~";

  private ExpectedFile() {}

  /** Nothing if they agree. */
  static Optional<String> difference(Path expected, Path actual) throws IOException {
    List<Path> siblings =
        Files.isDirectory(Disk.parent(actual))
            ? LocalFiles.list(Disk.parent(actual), 1, file -> true).stream()
                .map(StoredFile::path)
                .sorted()
                .toList()
            : List.of();
    List<Path> found = siblings.stream().filter(file -> isNamed(actual, file)).toList();
    if (found.size() != 1) {
      return Optional.of(
          (found.isEmpty() ? "there is no such file" : "several files have such a name")
              + (siblings.isEmpty()
                  ? ""
                  : siblings.stream()
                      .limit(MOST_NAMED)
                      .map(file -> file.getFileName().toString())
                      .collect(joining(", ", "; its folder has ", ""))));
    }
    return Files.mismatch(expected, found.get(0)) < 0
        ? Optional.empty()
        : Optional.of(firstDifference(expected, found.get(0)));
  }

  /** Whether a file has the path that an expected one is to have. */
  static boolean isNamed(Path wanted, Path file) {
    return Disk.parent(wanted).equals(Disk.parent(file))
        && file.getFileName()
            .toString()
            .matches(
                Stream.of(wanted.getFileName().toString().split(ANY, -1))
                    .map(Pattern::quote)
                    .collect(joining(".*")));
  }

  private static String firstDifference(Path expected, Path actual) throws IOException {
    try (BufferedReader wanted =
            new BufferedReader(new InputStreamReader(Files.newInputStream(expected), UTF_8));
        BufferedReader found =
            new BufferedReader(new InputStreamReader(Files.newInputStream(actual), UTF_8))) {
      for (long line = 1; ; line++) {
        String one = wanted.readLine();
        String other = found.readLine();
        if (one == null && other == null) {
          return "the lines are the same, but not their ends or their encoding; keep an editor or"
              + " git from changing them";
        } else if (!Objects.equals(one, other)) {
          return "line %d differs (- expected, + found)\n- %s\n+ %s"
              .formatted(line, shown(one), shown(other));
        }
      }
    }
  }

  private static String shown(@Nullable String line) {
    return line == null
        ? "(the end of the file)"
        : Ascii.truncate(line.replace("\uFEFF", "(a byte order mark)"), 500, "...");
  }
}
