package io.flatbed.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Jobs on a project of 200 feeds, in chains of four, with 500 past deliveries each. */
record ProjectJobs(Workbench bench) {
  private static final int FEEDS = 200;
  private static final int DELIVERIES_EACH = 500;
  private static final String FLATBED = System.getProperty("flatbed");

  Job status() throws IOException, InterruptedException {
    Path project = project();
    return alone(() -> Timing.of(project, List.of(FLATBED, "status")));
  }

  /** Its seconds are those of the processor in 100 idle ones, and so a percentage of one core. */
  Job idleWatch() throws IOException, InterruptedException {
    Path project = project();
    return alone(
        () -> {
          Process watch =
              new ProcessBuilder(FLATBED, "watch", ".")
                  .directory(project.toFile())
                  .inheritIO()
                  .start();
          try {
            Thread.sleep(20_000);
            Duration before = watch.info().totalCpuDuration().orElseThrow();
            Thread.sleep(100_000);
            String peak =
                Files.readString(Path.of("/proc/" + watch.pid() + "/status"))
                    .replaceFirst("(?s).*VmHWM:\\s*(\\d+).*", "$1");
            return new Timing(
                watch.info().totalCpuDuration().orElseThrow().minus(before).toMillis() / 1000.0,
                Long.parseLong(peak) / 1024,
                "");
          } finally {
            watch.destroy();
            watch.waitFor();
          }
        });
  }

  /** Each feed has one real delivery, and copies of its record before that. */
  Path project() throws IOException, InterruptedException {
    Path project = bench.folder().resolve("project");
    if (Files.exists(project)) {
      return project;
    }
    Files.createDirectories(project.resolve("feeds"));
    Files.writeString(
        project.resolve("flatbed.yaml"),
        "pipelines: feeds/*.yaml\ndefaults: {files: {archive: ../archive/, settle: 0s}}\n");
    for (int feed = 0; feed < FEEDS; feed++) {
      Files.writeString(
          Files.createDirectories(project.resolve("inbox/" + feed)).resolve("a.csv"),
          "id,name\n1,a\n");
      Files.writeString(
          project.resolve("feeds/" + feed + ".yaml"),
          """
          name: feed%1$d
          needs: [%2$s]
          due: 0 7 * * *
          files: ../inbox/%1$d/*.csv
          source: csv
          steps: [{map-headers: {columns: {id: integer, name: text(50)}}}]
          sinks: [{table: {name: t%1$d, create: true}}]
          """
              .formatted(feed, feed % 4 == 0 ? "" : "feed" + (feed - 1)));
    }
    Timing.of(project, List.of(FLATBED, "run", "."));
    for (int feed = 0; feed < FEEDS; feed++) {
      Path history = project.resolve(".flatbed/pipelines/feed" + feed + "/history.jsonl");
      String real = Files.readString(history).strip();
      // No database has the copies, so they name no table.
      String copy = real.replaceFirst("\"tables\":\\[.*?]", "\"tables\":[]");
      Files.write(
          history,
          IntStream.rangeClosed(1, DELIVERIES_EACH)
              .mapToObj(
                  number ->
                      number == DELIVERIES_EACH
                          ? real
                          : copy.replaceFirst(
                              "\"delivery\":\"\\d{8}T\\d{9}",
                              "\"delivery\":\"20200101T%09d".formatted(number)))
              .toList());
    }
    return project;
  }

  private static Job alone(Job.Step<Timing> flatbed) {
    return new Job(() -> "", List.of(Map.entry("Flatbed", flatbed)), () -> "");
  }
}
