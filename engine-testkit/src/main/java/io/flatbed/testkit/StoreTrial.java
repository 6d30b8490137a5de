package io.flatbed.testkit;

import static java.util.Objects.requireNonNull;

import io.flatbed.api.Scope;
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
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import java.util.function.Consumer;
import org.junit.jupiter.api.function.ThrowingConsumer;

/** One pipeline of a {@link StoreContract}, in an empty folder of the store. */
final class StoreTrial {
  final TestStore store;

  /** A local folder that stays when the pipeline's is copied. */
  final TestStore near;

  private final StoreContract contract;
  private Path home;

  /** What a run that was taken for dead throws when it is let go. */
  @SuppressWarnings("serial") // Never serialized.
  private static final class Dead extends Error {}

  /** In the pipeline, FAR stands for the store's folder, and NEAR for the local one. */
  StoreTrial(StoreContract contract, Path folder, String pipeline) throws IOException {
    this.contract = contract;
    store = contract.emptyStore(Files.createDirectories(folder.resolve("far")));
    near = TestStore.in(Files.createDirectories(folder.resolve("near")));
    home = Files.createDirectories(folder.resolve("pipeline"));
    Files.writeString(
        home.resolve("feed.yaml"),
        "name: trial\nsource: csv\n"
            + pipeline.replace("FAR", store.root()).replace("NEAR", near.root())
            + store.connections());
  }

  /** Runs it, and gives each outcome, with the tasks that are pending. */
  List<String> run() throws IOException {
    return runAndAt("", () -> true);
  }

  /** The same, and does something at a point of the commit. */
  List<String> runAndAt(String point, Scope.Factory<?> action) throws IOException {
    return deliver(
            home,
            reached -> {
              try {
                if (reached.equals(point)) {
                  action.make();
                }
              } catch (IOException e) {
                throw new UncheckedIOException(e);
              }
            })
        .stream()
        .map(
            result ->
                result.report().outcome()
                    + (result.pending().isEmpty() ? "" : " " + result.pending()))
        .toList();
  }

  /**
   * Stops a run dead after so many points, with no chance to clean up, and carries on in a copy of
   * the pipeline's folder.
   *
   * @param afterwards is given the points that were reached
   * @return whether there was such a point
   */
  boolean dieAfter(int points, ThrowingConsumer<List<String>> afterwards) throws Throwable {
    List<String> reached = new CopyOnWriteArrayList<>();
    CompletableFuture<Boolean> died = new CompletableFuture<>();
    CompletableFuture<Boolean> letGo = new CompletableFuture<>();
    Path old = home;
    FutureTask<Boolean> run =
        new FutureTask<>(
            () -> {
              try {
                deliver(
                    old,
                    point -> {
                      if (reached.size() <= points) {
                        reached.add(point);
                      }
                      if (reached.size() > points) {
                        died.complete(true);
                        letGo.join();
                        throw new Dead();
                      }
                    });
              } catch (Dead e) {
                // It has been let go.
              } finally {
                died.complete(false);
              }
              return true;
            });
    new Thread(run).start();
    try {
      if (died.join()) {
        home = copy(old, old.resolveSibling("after-death"));
      }
      afterwards.accept(List.copyOf(reached));
    } finally {
      letGo.complete(true);
      run.get();
    }
    return died.join();
  }

  /** The files that an ended delivery must not leave in the pipeline's state. */
  List<String> leftovers() {
    return TestFeed.listing(home).stream()
        .filter(name -> name.matches(".*\\b(journal|spool|outbox|scratch|set-aside)\\b.*"))
        .toList();
  }

  private List<Result> deliver(Path folder, Consumer<String> crashPoints) throws IOException {
    List<Result> results = new ArrayList<>();
    try (Engine engine =
            contract.engine().crashPoints(crashPoints).warnings(warning -> {}).build();
        Run run =
            engine
                .load(PipelineText.inFile(folder.resolve("feed.yaml")), Settings.NONE)
                .feed()
                .begin(RunOptions.DEFAULT, results::add)) {
      run.deliverDue(new Cancellation());
    }
    return results;
  }

  private static Path copy(Path from, Path to) throws IOException {
    for (String name : TestFeed.listing(from)) {
      Files.createDirectories(requireNonNull(to.resolve(name).getParent()));
      Files.copy(from.resolve(name), to.resolve(name));
    }
    return to;
  }
}
