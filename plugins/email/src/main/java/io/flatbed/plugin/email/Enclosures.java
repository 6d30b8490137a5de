package io.flatbed.plugin.email;

import io.flatbed.api.report.Report;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * The files that go with one mail.
 *
 * @param leftOut the outputs that were to go, but are too large or gone
 */
record Enclosures(List<Path> files, boolean hasRejects, List<String> leftOut) {
  /** Many servers refuse more, and the mail would then never go. */
  private static final long MOST_BYTES = 7 << 20;

  /** The reject files go all or none, and then each output for which there is room. */
  static Enclosures of(Report report, List<Attachment> wanted) throws IOException {
    List<Path> files = new ArrayList<>();
    long room = MOST_BYTES;
    for (String file :
        wanted.stream().anyMatch(Attachment::rejects) ? report.rejectFiles() : List.<String>of()) {
      files.add(Path.of(file));
      room -= sizeOf(file);
    }
    if (room < 0) {
      files.clear();
      room = MOST_BYTES;
    }
    boolean hasRejects = !files.isEmpty();
    List<String> leftOut = new ArrayList<>();
    for (String output :
        wanted.stream().anyMatch(Attachment::outputs) ? report.outputs() : List.<String>of()) {
      long size = sizeOf(output);
      if (size <= room) {
        files.add(Path.of(output));
        room -= size;
      } else {
        leftOut.add(output);
      }
    }
    return new Enclosures(files, hasRejects, leftOut);
  }

  static String typeOf(Path file) {
    return switch (file.toString().replaceFirst("(?s).*\\.", "").toLowerCase(Locale.ROOT)) {
      case "csv" -> "text/csv";
      case "xlsx" -> "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet";
      default -> "application/octet-stream";
    };
  }

  private static long sizeOf(String file) throws IOException {
    return Files.exists(Path.of(file)) ? Files.size(Path.of(file)) : MOST_BYTES + 1;
  }
}
