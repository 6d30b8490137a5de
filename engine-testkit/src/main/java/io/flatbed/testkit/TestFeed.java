package io.flatbed.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.flatbed.api.Scope;
import io.flatbed.api.problem.PipelineException;
import io.flatbed.engine.Cancellation;
import io.flatbed.engine.Engine;
import io.flatbed.engine.PipelineText;
import io.flatbed.engine.Result;
import io.flatbed.engine.Run;
import io.flatbed.engine.RunOptions;
import io.flatbed.engine.Settings;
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
import java.util.List;
import java.util.stream.Stream;

/**
 * A folder with a pipeline and an inbox, run by the real engine with every step on the class path.
 *
 * <pre>{@code
 * feed.pipeline(INBOX, "steps: [{luhn: {column: card}}]", TO_FILE);
 * assertThat(feed.rejects("card\n1234\n").problems()).containsExactly("2 card check-digit");
 * }</pre>
 */
public class TestFeed {
  /**
   * The top of a pipeline that reads the CSV files of the inbox. It needs the plugin {@code csv}.
   */
  public static final String INBOX = "files: inbox/*\nsource: csv";

  /** A sink that writes each delivery to a file of its own. It needs the plugin {@code csv}. */
  public static final String TO_FILE =
      "sinks: [{csv: {path: \"out/${file.stem}.csv\", overwrite: true}}]";

  /** The pipeline's folder. */
  public final Path folder;

  private Instant clock = Instant.now().minusSeconds(3600);

  /** Makes the inbox in a folder that the test owns. */
  public TestFeed(Path folder) {
    this.folder = folder;
    attempt(() -> Files.createDirectories(folder.resolve("inbox")));
  }

  /** Delivers all that is due, expecting the exit code that {@code flatbed run} would have. */
  public List<Delivered> run(int exitCode) {
    List<Result> results = attempt(this::deliverDue);
    assertEquals(
        exitCode, results.stream().mapToInt(Result::exitCode).max().orElse(0), results::toString);
    return addingUp(results.stream().map(Result::toJson).map(Delivered::parse).toList());
  }

  /** Runs a pipeline that has mistakes, and gives what is said of them. */
  public String mistakes(String... parts) {
    pipeline(parts);
    return String.valueOf(assertThrows(PipelineException.class, this::deliverDue).getMessage());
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
          Files.createDirectories(requireNonNull(file.getParent()));
          return Files.setLastModifiedTime(Files.write(file, content), FileTime.from(clock));
        });
  }

  public Path put(String name, String content) {
    return put(name, content.getBytes(UTF_8));
  }

  public void delete(String name) {
    attempt(() -> Files.deleteIfExists(folder.resolve(name)));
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

  /** Checks that each record that was read was taken by a sink, rejected or filtered. */
  protected static List<Delivered> addingUp(List<Delivered> results) {
    for (Delivered result : results) {
      List<Integer> counts = result.counts();
      if (List.of("loaded", "partial").contains(result.outcome())) {
        assertEquals(
            counts.get(0), counts.get(1) + counts.get(2) + counts.get(3), result::toString);
      }
    }
    return results;
  }

  private List<Result> deliverDue() throws IOException {
    List<Result> results = new ArrayList<>();
    try (Engine engine = Engine.builder().steps(ClassPathSteps.all()).build();
        Run run =
            engine
                .load(PipelineText.inFile(pipelineFile()), Settings.NONE)
                .feed()
                .begin(RunOptions.DEFAULT, results::add)) {
      run.deliverDue(new Cancellation());
    }
    return results;
  }

  private Delivered only(String content, int exitCode, String... outcomes) {
    put("inbox/a.csv", content);
    List<Delivered> results = run(exitCode);
    assertEquals(1, results.size(), results::toString);
    assertTrue(List.of(outcomes).contains(results.get(0).outcome()), results::toString);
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
