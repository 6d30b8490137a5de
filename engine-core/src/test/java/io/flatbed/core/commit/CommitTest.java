package io.flatbed.core.commit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;
import static org.mockito.Mockito.mock;

import com.google.common.base.Throwables;
import io.flatbed.api.report.Outcome;
import io.flatbed.core.disk.Disk;
import io.flatbed.core.facade.DefaultEngine;
import io.flatbed.core.plugin.Installation;
import io.flatbed.engine.Cancellation;
import io.flatbed.engine.Engine;
import io.flatbed.engine.PipelineText;
import io.flatbed.engine.Result;
import io.flatbed.engine.Run;
import io.flatbed.engine.RunOptions;
import io.flatbed.engine.Settings;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceConfigurationError;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.mockito.stubbing.Answer;

/** Makes each call of a delivery to the disk, the ledger and the notifier throw, in each way. */
class CommitTest {
  /** How the chosen call goes wrong. */
  enum Fault {
    THROWS_INSTEAD(false, 1),
    THROWS_AFTERWARDS(true, 1),
    THIS_AND_THE_NEXT_THROW(true, 2),
    ALL_FROM_HERE_THROW_INSTEAD(false, Integer.MAX_VALUE),
    ALL_FROM_HERE_THROW_AFTERWARDS(true, Integer.MAX_VALUE);

    final boolean takesEffect;
    final int calls;

    Fault(boolean takesEffect, int calls) {
      this.takesEffect = takesEffect;
      this.calls = calls;
    }
  }

  private static final class Faulty implements FakeSteps.Calls {
    private final Fault fault;
    private final int first;
    private final boolean errors;
    private final List<String> made = new ArrayList<>();

    Faulty(Fault fault, int first, boolean errors) {
      this.fault = fault;
      this.first = first;
      this.errors = errors;
    }

    @Override
    public <T> T make(String name, Callable<T> call) {
      long since = made.size() - (long) first;
      made.add(name);
      boolean fails = since >= 0 && since < fault.calls;
      T result = fails && !fault.takesEffect ? null : call(call);
      if (fails && errors) {
        throw new ServiceConfigurationError(name);
      } else if (fails) {
        throw new UncheckedIOException(new IOException(name));
      }
      return result;
    }

    private static <T> T call(Callable<T> call) {
      try {
        return call.call();
      } catch (Exception e) {
        throw new IllegalStateException(e);
      }
    }
  }

  @TempDir Path root;

  static Stream<Arguments> cases() {
    return Stream.of(Fault.values())
        .flatMap(
            fault ->
                Stream.of(
                    arguments(fault, true, false),
                    arguments(fault, true, true),
                    arguments(fault, false, false),
                    arguments(fault, false, true)));
  }

  @ParameterizedTest(name = "{0}, with a table: {1}, as errors: {2}")
  @MethodSource("cases")
  void aDeliveryLoadsOnceAndIsNeverMisreported(Fault fault, boolean table, boolean errors)
      throws IOException {
    for (int call = 0; ; call++) {
      Path folder = feed(call, table);
      FakeSteps.World world = new FakeSteps.World();
      FakeSteps.WORLDS.put(folder, world);
      Faulty faulty = new Faulty(fault, call, errors);

      List<Result> results = run(folder, world, faulty);
      if (faulty.made.size() <= call) {
        assertThat(faulty.made).contains("sync", "writeAt", "renameIfFree", "renameOver", "notify");
        assertThat(faulty.made.contains("commit")).isEqualTo(table);
        return;
      }
      String where = "at call " + call + " of " + faulty.made;
      if (results.isEmpty() || results.get(0).report().outcome() == Outcome.FAILED) {
        assertThat(world.committed).as(where).isEmpty();
        assertThat(names(folder.resolve("out"))).as(where).isEmpty();
        assertThat(folder.resolve("inbox/a")).as(where).exists();
      }
      List<Result> later = run(folder, world, new Faulty(fault, Integer.MAX_VALUE, false));

      assertThat(later).as(where).allMatch(result -> result.exitCode() == 0);
      assertThat(world.committed).as(where).hasSize(table ? 1 : 0);
      assertThat(names(folder.resolve("out"))).as(where).hasSize(1);
      assertThat(folder.resolve("out").resolve(names(folder.resolve("out")).get(0)))
          .as(where)
          .hasContent("row");
      assertThat(names(folder.resolve("done"))).as(where).containsExactly("a");
      assertThat(names(folder.resolve("inbox"))).as(where).isEmpty();
      assertThat(names(folder.resolve(".flatbed/pipelines/feed/journal"))).as(where).isEmpty();
      assertThat(world.told).as(where).contains(Outcome.LOADED);
    }
  }

  private Path feed(int number, boolean table) throws IOException {
    Path folder = root.resolve("feed-" + number);
    Files.createDirectories(folder.resolve("out"));
    Files.writeString(Files.createDirectories(folder.resolve("inbox")).resolve("a"), "content");
    Files.writeString(
        folder.resolve("feed.yaml"),
        """
        files: {path: inbox/*, archive: done/, settle: 0s}
        source: one-row
        sinks: [{both: {table: %s}}]
        notify: [{bell: {when: loaded}}]
        """
            .formatted(table));
    return folder;
  }

  private static List<Result> run(Path folder, FakeSteps.World world, Faulty calls)
      throws IOException {
    world.calls = calls;
    Disk disk =
        mock(
            Disk.class,
            (Answer<Object>)
                call ->
                    calls.make(
                        call.getMethod().getName(),
                        () -> {
                          try {
                            return call.callRealMethod();
                          } catch (Throwable e) {
                            Throwables.throwIfUnchecked(e);
                            throw new IOException(e);
                          }
                        }));
    List<Result> results = new ArrayList<>();
    try (Engine engine =
            new DefaultEngine(
                new Installation(List.of(), FakeSteps.ALL),
                sentence -> {},
                Clock::systemUTC,
                point -> {},
                disk);
        Run run =
            engine
                .load(PipelineText.inFile(folder.resolve("feed.yaml")), Settings.NONE)
                .feed()
                .begin(RunOptions.DEFAULT, results::add)) {
      run.deliverDue(new Cancellation());
    } catch (UncheckedIOException | ServiceConfigurationError e) {
      assertThat(calls.made)
          .as("only a run that began no delivery may end unreported")
          .doesNotContain("writeAt");
    }
    return results;
  }

  private static List<String> names(Path folder) {
    return Stream.of(folder.toFile().list()).filter(name -> !name.endsWith(".tmp")).toList();
  }
}
