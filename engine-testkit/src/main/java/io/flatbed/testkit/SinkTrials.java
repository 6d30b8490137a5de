package io.flatbed.testkit;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.flatbed.api.commit.FileEffect;
import io.flatbed.api.option.Template;
import io.flatbed.api.report.Outcome;
import io.flatbed.api.report.Report;
import io.flatbed.engine.Result;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rows and checks that {@link SinkContract}'s tests share. */
record SinkTrials(SinkContract contract, Path folder) {
  /** What ends a commit at one of its points, as far as a process can play dead. */
  @SuppressWarnings("serial") // Never serialized.
  private static final class Crash extends Error {}

  /** The rows with the ids from one number up to another, as an input. */
  static byte[] input(int from, int to) throws IOException {
    List<List<@Nullable String>> rows = new ArrayList<>(List.of(Trial.row("id", "name")));
    ids(from, to).forEach(id -> rows.add(Trial.row(id, nameOf(id))));
    return JsonRows.encode(rows);
  }

  Report deliver(int size, Trial.Circumstance circumstance, Outcome expected) throws IOException {
    Report report = contract.trial().run(folder, input(0, size), circumstance).report();
    assertEquals(expected, report.outcome(), report.problems()::toString);
    return report;
  }

  void putInInbox(String name, int size) throws IOException {
    Files.write(Files.createDirectories(folder.resolve("inbox")).resolve(name), input(0, size));
  }

  List<Result> runInbox() throws IOException {
    return contract.trial().runInbox(folder, point -> {});
  }

  /** Runs until so many points of the commit are passed, and tells whether there was another. */
  boolean runInboxUntil(int points) throws IOException {
    AtomicInteger passed = new AtomicInteger();
    try {
      contract
          .trial()
          .runInbox(
              folder,
              point -> {
                if (passed.getAndIncrement() >= points) {
                  throw new Crash();
                }
              });
    } catch (Crash e) {
      return true;
    }
    return passed.get() > points;
  }

  /** Checks that just these rows can be seen, each once and unchanged. */
  void assertVisible(int from, int to) throws IOException {
    List<String> ids = ids(from, to);
    assertEquals(
        ids,
        contract.visibleIds(folder).stream()
            .sorted(Comparator.comparingInt(Integer::parseInt))
            .toList());
    Optional<Map<String, String>> names = contract.visibleNames(folder);
    for (String id : names.isPresent() ? ids : List.<String>of()) {
      assertEquals(requireNonNullElse(nameOf(id), ""), names.get().get(id), "the name of " + id);
    }
  }

  /** Whether a file is one that an effect's path could name. */
  boolean covers(FileEffect effect, String output) {
    String pattern =
        effect.path().parts().stream()
            .map(
                part ->
                    part instanceof Template.Literal literal ? Pattern.quote(literal.text()) : ".*")
            .collect(joining());
    return Stream.of(Path.of(output), folder.relativize(Path.of(output)))
        .anyMatch(path -> path.toString().replace(File.separatorChar, '/').matches(pattern));
  }

  private static @Nullable String nameOf(String id) {
    return id.endsWith("0") ? null : "Zoë, \"" + id + "\"";
  }

  private static List<String> ids(int from, int to) {
    return IntStream.range(from, to).mapToObj(Integer::toString).toList();
  }
}
