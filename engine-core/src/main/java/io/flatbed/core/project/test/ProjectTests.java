package io.flatbed.core.project.test;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Stopwatch;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import io.flatbed.api.problem.FailedException;
import io.flatbed.api.problem.PipelineException;
import io.flatbed.api.report.Outcome;
import io.flatbed.api.store.StoredFile;
import io.flatbed.core.config.Pipeline;
import io.flatbed.core.config.ProjectFile;
import io.flatbed.core.config.Sandbox;
import io.flatbed.core.config.Workspace;
import io.flatbed.core.config.yaml.InvalidPipelineException;
import io.flatbed.core.disk.Disk;
import io.flatbed.core.disk.JunkFiles;
import io.flatbed.core.disk.LocalFiles;
import io.flatbed.core.project.Lineup;
import io.flatbed.core.project.Member;
import io.flatbed.core.project.ProjectRun;
import io.flatbed.core.project.Roster;
import io.flatbed.core.support.Failures;
import io.flatbed.core.wiring.Wiring;
import io.flatbed.engine.Cancellation;
import io.flatbed.engine.Diagnostic;
import io.flatbed.engine.Result;
import io.flatbed.engine.RunOptions;
import io.flatbed.engine.Settings;
import io.flatbed.engine.TestResult;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Runs each folder under a project's {@code tests} in a scratch copy. */
public final class ProjectTests {
  private static final String EXPECTED = "expected";
  private static final String SET_UP = "setup.sql";

  private final Path folder;
  private final Settings settings;
  private final Predicate<Member> isChosen;
  private final Wiring wiring;

  public ProjectTests(Path folder, Settings settings, Predicate<Member> isChosen, Wiring wiring) {
    this.folder = folder;
    this.settings = settings;
    this.isChosen = isChosen;
    this.wiring = wiring;
  }

  /** Throws the mistakes of any pipeline that is to be tested. */
  public void run(Consumer<TestResult> results, Cancellation cancellation) throws IOException {
    List<Path> tests;
    try (Stream<Path> all =
        Files.isDirectory(folder.resolve(ProjectFile.TESTS))
            ? Files.list(folder.resolve(ProjectFile.TESTS))
            : Stream.empty()) {
      tests =
          all.filter(
                  test ->
                      Files.isDirectory(test) && !JunkFiles.isNamed(test.getFileName().toString()))
              .sorted()
              .toList();
    }
    if (tests.isEmpty()) {
      throw new PipelineException(
          "the project has no tests; give each a folder in " + folder.resolve(ProjectFile.TESTS));
    }
    Lineup lineup = Roster.of(project(folder), settings, wiring).lineup();
    List<Diagnostic> mistakes =
        lineup.inOrder().stream()
            .filter(isChosen)
            .flatMap(member -> lineup.mistakesOf(member).stream())
            .distinct()
            .toList();
    if (!mistakes.isEmpty()) {
      throw new InvalidPipelineException(mistakes);
    }
    ProjectCopy copier =
        new ProjectCopy(
            folder,
            lineup.inOrder().stream().flatMap(member -> member.pipeline().stream()).toList(),
            wiring);
    for (Path test : tests) {
      if (!cancellation.isCancelled()) {
        results.accept(run(test, copier, cancellation));
      }
    }
  }

  private TestResult run(Path test, ProjectCopy copier, Cancellation cancellation)
      throws IOException {
    Stopwatch took = Stopwatch.createStarted();
    List<Result> deliveries = new CopyOnWriteArrayList<>();
    List<String> differences = new ArrayList<>();
    Path scratch = Files.createTempDirectory("flatbed-test");
    Path copy = scratch.resolve("project");
    try {
      List<Path> expected = filesIn(test.resolve(EXPECTED));
      Path files = test.resolve(EXPECTED).resolve("files");
      copier.into(
          copy,
          expected.stream().filter(file -> file.startsWith(files)).map(files::relativize).toList());
      ProjectCopy.copy(test, copy, test.resolve(EXPECTED)::equals, test.resolve(SET_UP)::equals);
      ProjectFile project = project(copy);
      Workspace shared = wiring.loader.workspace(project, settings);
      if (Files.exists(test.resolve(SET_UP))) {
        wiring.command(
            shared,
            "sql",
            Map.of("file", List.of(test.resolve(SET_UP).toString())),
            OutputStream.nullOutputStream());
      }
      deliver(Roster.of(project, settings, wiring), deliveries, cancellation)
          .forEach(problem -> differences.add(problem.toString()));
      deliveries.stream()
          .filter(result -> result.exitCode() > Outcome.REJECTED.exitCode())
          .map(ProjectTests::failure)
          .forEach(differences::add);
      differences.addAll(compare(test.resolve(EXPECTED), copy, shared));
      if (expected.isEmpty()) {
        differences.add(
            "it expects nothing; add expected/tables/NAME.csv, or a file under expected/files");
      }
    } catch (InvalidPipelineException | PipelineException | FailedException e) {
      differences.add(String.valueOf(e.getMessage()));
    } finally {
      MoreFiles.deleteRecursively(scratch, RecursiveDeleteOption.ALLOW_INSECURE);
    }
    return new TestResult(
        test.getFileName().toString(),
        took.elapsed(),
        differences.stream()
            .map(text -> wiring.secrets.redact(text.replace(copy + File.separator, "")))
            .toList(),
        deliveries);
  }

  /** As in a watch, what has needs and no files runs only after one of those has loaded. */
  private List<Diagnostic> deliver(
      Roster roster, List<Result> deliveries, Cancellation cancellation) throws IOException {
    List<Member> all = roster.lineup().inOrder();
    for (Pipeline pipeline : all.stream().flatMap(member -> member.pipeline().stream()).toList()) {
      if (pipeline.files().inbox() != null) {
        Files.createDirectories(
            pipeline.workspace().fixedFolder(requireNonNull(pipeline.files().inbox())));
      }
    }
    return new ProjectRun(roster, all.stream().filter(isChosen).toList(), wiring)
        .run(
            RunOptions.DEFAULT,
            deliveries::add,
            cancellation,
            member ->
                member
                    .pipeline()
                    .filter(
                        pipeline -> !pipeline.readsFiles() && !pipeline.timing().needs().isEmpty())
                    .map(
                        pipeline ->
                            all.stream()
                                    .filter(isChosen)
                                    .noneMatch(
                                        other -> pipeline.timing().needs().contains(other.name()))
                                || deliveries.stream()
                                    .map(Result::report)
                                    .anyMatch(
                                        done ->
                                            done.outcome().isCommitted()
                                                && pipeline
                                                    .timing()
                                                    .needs()
                                                    .contains(done.pipeline())))
                    .orElse(true));
  }

  private static List<Path> filesIn(Path expected) throws IOException {
    return Files.isDirectory(expected)
        ? LocalFiles.list(
                expected,
                Integer.MAX_VALUE,
                file -> !JunkFiles.isNamed(file.getFileName().toString()))
            .stream()
            .map(StoredFile::path)
            .sorted()
            .toList()
        : List.of();
  }

  private List<String> compare(Path expected, Path copy, Workspace shared) throws IOException {
    List<String> differences = new ArrayList<>();
    for (Path file : filesIn(expected)) {
      Optional<String> difference;
      if (file.startsWith(expected.resolve("files"))) {
        difference =
            ExpectedFile.difference(file, copy.resolve(expected.resolve("files").relativize(file)));
      } else if (Disk.parent(file).equals(expected.resolve("tables"))
          && file.toString().endsWith(".csv")) {
        difference = compareTable(file, shared);
      } else {
        difference =
            Optional.of("is compared with nothing; make it tables/NAME.csv, or put it under files");
      }
      difference.ifPresent(text -> differences.add(folder.relativize(file) + ": " + text));
    }
    return differences;
  }

  private Optional<String> compareTable(Path file, Workspace shared) {
    String name = file.getFileName().toString().replaceFirst("\\.csv$", "");
    String table =
        Stream.of(name.split("\\.", -1))
            .map(part -> '"' + part.replace("\"", "\"\"") + '"')
            .collect(joining("."));
    ByteArrayOutputStream rows = new ByteArrayOutputStream();
    try {
      wiring.command(shared, "sql", Map.of("statements", List.of("select * from " + table)), rows);
      return ExpectedTable.difference(
          new String(Files.readAllBytes(file), UTF_8), rows.toString(UTF_8));
    } catch (IOException | FailedException e) {
      return Optional.of(Failures.describe(e));
    }
  }

  private ProjectFile project(Path copy) {
    return wiring.loader.project(copy, settings, Optional.of(new Sandbox(folder, copy)));
  }

  private static String failure(Result result) {
    return result.report().pipeline()
        + " failed: "
        + Stream.concat(
                result.report().problems().stream().map(found -> found.problem().message()),
                result.pending().stream())
            .collect(joining("; "));
  }
}
