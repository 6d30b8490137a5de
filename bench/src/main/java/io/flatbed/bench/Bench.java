package io.flatbed.bench;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Runs the jobs on tmpfs, and prints a table of median seconds and peak resident MiB. */
public final class Bench {
  private final Path folder;
  private @Nullable Postgres postgres;

  private Bench(Path folder) {
    this.folder = folder;
  }

  public static void main(String[] arguments) throws IOException, InterruptedException {
    List<String> words = new ArrayList<>(List.of(arguments));
    int rows = option(words, "--rows", 2_000_000);
    int runs = option(words, "--runs", 5);
    boolean withMiller = !words.remove("--no-miller");
    Path folder =
        Files.createTempDirectory(
            Path.of("/dev/shm"),
            "flatbed-bench",
            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwxr-xr-x")));
    Bench bench = new Bench(folder);
    try {
      Workbench shared = new Workbench(folder, rows, withMiller, bench::postgres);
      if (words.equals(List.of("console"))) {
        new ConsolePages().measure(shared);
      } else {
        bench.run(new Jobs(shared), words.isEmpty() ? Jobs.NAMES : words, runs);
      }
    } finally {
      bench.cleanUp();
    }
  }

  private void run(Jobs jobs, List<String> names, int runs)
      throws IOException, InterruptedException {
    System.out.println(
        "| job | Flatbed | peers | Flatbed's speed, to the first peer's |\n|---|---|---|---|");
    for (String name : names) {
      List<Map.Entry<String, Timing>> timings =
          List.copyOf(jobs.named(name).measure(runs).entrySet());
      Timing own = timings.get(0).getValue();
      System.out.printf(
          Locale.ROOT,
          "| %s | %s | %s | %s |%n",
          name,
          own,
          timings.stream()
              .skip(1)
              .map(peer -> peer.getKey() + " " + peer.getValue())
              .collect(joining(", ")),
          timings.size() == 1
              ? ""
              : String.format(
                  Locale.ROOT, "%.2fx", timings.get(1).getValue().seconds() / own.seconds()));
    }
  }

  private Postgres postgres() throws IOException, InterruptedException {
    if (postgres == null) {
      postgres = new Postgres(folder.resolve("postgres"));
    }
    return postgres;
  }

  private void cleanUp() throws IOException, InterruptedException {
    if (postgres != null) {
      postgres.close();
    }
    new ProcessBuilder("rm", "-rf", folder.toString()).inheritIO().start().waitFor();
  }

  private static int option(List<String> words, String name, int byDefault) {
    int at = words.indexOf(name);
    if (at < 0) {
      return byDefault;
    }
    words.remove(at);
    return Integer.parseInt(words.remove(at));
  }
}
