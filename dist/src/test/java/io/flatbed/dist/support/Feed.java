package io.flatbed.dist.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.flatbed.api.Scope;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A folder with a pipeline in it, and the verbs that tests need. */
public final class Feed {
  /** The top of a pipeline that reads the CSV files of the inbox. */
  public static final String INBOX = "files: inbox/*\nsource: csv";

  /** A sink that writes each delivery to a file of its own. */
  public static final String TO_FILE =
      "sinks: [{csv: {path: \"out/${file.stem}.csv\", overwrite: true}}]";

  public final Path folder;
  public final Map<String, String> environment = new HashMap<>();

  private Instant clock = Instant.now().minusSeconds(3600);

  public Feed(Path folder) {
    this.folder = folder;
    attempt(() -> Files.createDirectories(folder.resolve("inbox")));
  }

  public Path pipelineFile() {
    return folder.resolve("feed.yaml");
  }

  public void pipeline(String... parts) {
    put("feed.yaml", Stream.of(parts).map(String::stripTrailing).collect(joining("\n", "", "\n")));
  }

  /** Writes a file that has long settled, each one newer than the last. */
  public Path put(String name, byte[] content) {
    Path file = folder.resolve(name);
    clock = clock.plusSeconds(1);
    return attempt(
        () -> {
          Files.createDirectories(file.getParent());
          return Files.setLastModifiedTime(Files.write(file, content), FileTime.from(clock));
        });
  }

  public Path put(String name, String content) {
    return put(name, content.getBytes(UTF_8));
  }

  public void delete(String name) {
    attempt(() -> Files.deleteIfExists(folder.resolve(name)));
  }

  /** Runs a command whose first argument is the pipeline. */
  public Said cli(String command, Object... arguments) {
    return Product.run(
        environment,
        Stream.concat(Stream.of(command, pipelineFile()), Stream.of(arguments))
            .map(Object::toString)
            .toList());
  }

  /** Runs the pipeline, and does something when it reaches a step of the commit. */
  public Said runAndAt(String point, Runnable action) {
    return Product.run(
        environment,
        List.of("run", pipelineFile().toString(), "--json"),
        reached -> {
          if (reached.equals(point)) {
            action.run();
          }
        });
  }

  /** The hidden, scratch and journal files that no finished run may leave. */
  public List<String> litter() {
    return listing(".").stream()
        .filter(name -> name.matches("(.*/)?(\\.flatbed-.*|scratch/.*|journal/.*)"))
        .toList();
  }

  /** Runs the pipeline, expecting an exit code, and checks that what loaded adds up. */
  public List<Delivered> run(int exitCode, Object... arguments) {
    List<Delivered> results =
        cli("run", Stream.concat(Stream.of("--json"), Stream.of(arguments)).toArray())
            .exits(exitCode)
            .deliveries();
    for (Delivered result : results) {
      List<Integer> counts = result.counts();
      if (List.of("loaded", "partial").contains(result.outcome())) {
        assertThat(counts.get(1) + counts.get(2) + counts.get(3)).isEqualTo(counts.get(0));
      }
    }
    return results;
  }

  public List<String> outcomes(int exitCode, Object... arguments) {
    return run(exitCode, arguments).stream().map(Delivered::outcome).toList();
  }

  /** Delivers one file, named {@code a.csv}, which must load in whole or in part. */
  public Delivered loads(String content) {
    return only(content, 0, "loaded", "partial");
  }

  /** Delivers one file, named {@code a.csv}, which must be rejected. */
  public Delivered rejects(String content) {
    return only(content, 1, "rejected");
  }

  /** Delivers one file, named {@code a.csv}, which must fail. */
  public Delivered fails(String content) {
    return only(content, 3, "failed");
  }

  /** Runs a pipeline that has mistakes, and gives what is said of them. */
  public String mistakes(String... parts) {
    pipeline(parts);
    return cli("run").exits(2).err();
  }

  /** The rows of a query, as lines of CSV. */
  public List<String> sql(String statements) {
    return cli("sql", statements).exits(0).out().lines().skip(1).toList();
  }

  public String text(String name) {
    return attempt(() -> Files.readString(folder.resolve(name)));
  }

  public byte[] bytes(String name) {
    return attempt(() -> Files.readAllBytes(folder.resolve(name)));
  }

  /** Every file below a folder, hidden ones too. */
  public List<String> listing(String name) {
    return listing(folder.resolve(name));
  }

  public static List<String> listing(Path root) {
    return attempt(
        () -> {
          List<String> names = new ArrayList<>();
          Files.walkFileTree(
              root,
              new SimpleFileVisitor<>() {
                @Override
                public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                  names.add(root.relativize(file).toString());
                  return FileVisitResult.CONTINUE;
                }

                @Override
                public FileVisitResult visitFileFailed(Path gone, IOException error) {
                  return FileVisitResult.CONTINUE;
                }
              });
          return names.stream().sorted().toList();
        });
  }

  private Delivered only(String content, int exitCode, String... outcomes) {
    put("inbox/a.csv", content);
    List<Delivered> results = run(exitCode);
    assertThat(results).hasSize(1);
    assertThat(results.get(0).outcome()).isIn((Object[]) outcomes);
    return results.get(0);
  }

  private static <T> T attempt(Scope.Factory<T> action) {
    try {
      return action.make();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
