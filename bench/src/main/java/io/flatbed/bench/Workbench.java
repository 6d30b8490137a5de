package io.flatbed.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What all jobs share: a folder, the tools, and the usual input.
 *
 * @param rows how many rows that input has
 */
record Workbench(Path folder, int rows, boolean withMiller, Job.Step<Postgres> postgres) {
  static final String TO_FILE = "sinks: [{csv: 'out/${file.name}'}]\n";

  Job files(
      Job.Step<Timing> flatbed,
      List<Map.Entry<String, Job.Step<Timing>>> ducks,
      String millerVerbs) {
    List<Map.Entry<String, Job.Step<Timing>>> tools = new ArrayList<>();
    tools.add(Map.entry("Flatbed", flatbed));
    tools.addAll(ducks);
    if (withMiller && !millerVerbs.isEmpty()) {
      tools.add(Map.entry("Miller", () -> shell("exec mlr --csv " + millerVerbs)));
    }
    return new Job(this::clear, tools, () -> Duck.checksum(folder, "out/**/*.csv"));
  }

  Map.Entry<String, Job.Step<Timing>> duck(String name, String sql) {
    return Map.entry(name, () -> Duck.run(folder, sql));
  }

  Job alone(Job.Step<Timing> flatbed) {
    return new Job(this::clear, List.of(Map.entry("Flatbed", flatbed)), () -> "");
  }

  Job.Step<Timing> flatbed(String pipeline, Path... inputs) throws IOException {
    Files.writeString(folder.resolve("job.yaml"), "source: csv\n" + pipeline);
    return () ->
        Timing.of(
            folder,
            Stream.concat(
                    Stream.of(System.getProperty("flatbed"), "run", "job.yaml"),
                    Stream.of(inputs).map(Path::toString))
                .toList());
  }

  Path people() throws IOException {
    Path file = folder.resolve("people.csv");
    return Files.exists(file) ? file : new SampleData().people(file, rows);
  }

  Timing clear() throws IOException, InterruptedException {
    return shell("rm -rf out .flatbed && mkdir out");
  }

  Timing shell(String command) throws IOException, InterruptedException {
    return Timing.of(folder, List.of("sh", "-c", command));
  }

  /** The history goes with the ledger, or Flatbed would warn that the two differ. */
  Timing recreate(Postgres server, String tables, String definition)
      throws IOException, InterruptedException {
    clear();
    server.psql(
        "DROP TABLE IF EXISTS flatbed_deliveries, " + tables + "; CREATE TABLE " + definition);
    return server.psql("CHECKPOINT");
  }
}
