package io.flatbed.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** One run of a whole process, and what it printed. */
record Timing(double seconds, long peakMib, String out) {
  /** Runs a command in a folder, under GNU time for its peak resident memory. */
  static Timing of(Path folder, List<String> command) throws IOException, InterruptedException {
    Path peak = folder.resolve("peak");
    ProcessBuilder builder =
        new ProcessBuilder(
            Stream.concat(
                    Stream.of("/usr/bin/time", "-o", peak.toString(), "-f", "%M"), command.stream())
                .toList());
    long start = System.nanoTime();
    Process process =
        builder.directory(folder.toFile()).redirectError(ProcessBuilder.Redirect.INHERIT).start();
    String out = new String(process.getInputStream().readAllBytes(), UTF_8);
    if (process.waitFor() != 0) {
      throw new IOException(command + " failed: " + out);
    }
    return new Timing(
        (System.nanoTime() - start) / 1e9,
        Long.parseLong(Files.readString(peak).strip()) / 1024,
        out.strip());
  }

  /** The median time, and the highest peak. */
  static Timing summary(List<Timing> runs) {
    return new Timing(
        runs.stream().map(Timing::seconds).sorted().toList().get(runs.size() / 2),
        runs.stream().mapToLong(Timing::peakMib).max().orElseThrow(),
        "");
  }

  @Override
  public String toString() {
    return String.format(Locale.ROOT, "%.2f / %d", seconds, peakMib);
  }
}
