package io.flatbed.plugin.email;

import io.flatbed.api.Environment;
import io.flatbed.api.report.Report;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * The files that go with one mail.
 *
 * @param leftOut the outputs that were to go, but are too large or gone
 */
record Enclosures(List<Enclosure> files, boolean hasRejects, List<String> leftOut) {
  /** Many servers refuse more, and the mail would then never go. */
  private static final long MOST_BYTES = 7 << 20;

  /** A file's name, and a local file with its content. */
  record Enclosure(String name, Path content, long size) {
    String type() {
      return switch (name.replaceFirst("(?s).*\\.", "").toLowerCase(Locale.ROOT)) {
        case "csv" -> "text/csv";
        case "xlsx" -> "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet";
        default -> "application/octet-stream";
      };
    }
  }

  /** The reject files go all or none, and then each output for which there is room. */
  static Enclosures of(Report report, List<Attachment> wanted, Environment environment)
      throws IOException {
    List<Enclosure> files = new ArrayList<>();
    long room = MOST_BYTES;
    for (String file :
        wanted.stream().anyMatch(Attachment::rejects) ? report.rejectFiles() : List.<String>of()) {
      Optional<Enclosure> found = find(file, environment);
      found.ifPresent(files::add);
      room -= found.map(Enclosure::size).orElse(MOST_BYTES + 1);
    }
    if (room < 0) {
      files.clear();
      room = MOST_BYTES;
    }
    boolean hasRejects = !files.isEmpty();
    List<String> leftOut = new ArrayList<>();
    for (String output :
        wanted.stream().anyMatch(Attachment::outputs) ? report.outputs() : List.<String>of()) {
      Optional<Enclosure> found = find(output, environment);
      if (found.isPresent() && found.get().size() <= room) {
        files.add(found.get());
        room -= found.get().size();
      } else {
        leftOut.add(output);
      }
    }
    return new Enclosures(files, hasRejects, leftOut);
  }

  private static Optional<Enclosure> find(String name, Environment environment) throws IOException {
    Path file = environment.path(name);
    Optional<Path> content = environment.fetch(file);
    return content.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new Enclosure(file.getFileName().toString(), content.get(), Files.size(content.get())));
  }
}
