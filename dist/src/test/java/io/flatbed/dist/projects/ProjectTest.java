package io.flatbed.dist.projects;

import com.google.common.collect.Lists;
import com.google.common.collect.ObjectArrays;
import com.google.common.util.concurrent.Futures;
import io.flatbed.dist.support.FeedTest;
import io.flatbed.dist.support.Product;
import io.flatbed.dist.support.Said;
import io.flatbed.engine.Cancellation;
import io.flatbed.engine.Engine;
import io.flatbed.engine.Result;
import io.flatbed.engine.RunListener;
import io.flatbed.engine.Settings;
import io.flatbed.engine.Watch;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;

/** A test with a project in the feed's folder, whose pipelines stand in {@code feeds}. */
abstract class ProjectTest extends FeedTest {
  final MovingClock clock = new MovingClock();

  @BeforeEach
  final void makeProject() {
    project();
  }

  void project(String... keys) {
    feed.put("flatbed.yaml", "pipelines: feeds/*.yaml\n" + String.join("\n", keys));
  }

  /** A pipeline that appends the files of its own inbox to a table of its name. */
  void loading(String name, String... keys) {
    feed.put("inbox/" + name + "/.keep", "");
    named(
        name,
        """
        files: {path: ../inbox/NAME/*.csv, archive: ../archive/, settle: 0s, poll: 20ms}
        source: csv
        steps: [{map-headers: {columns: {id: integer}}}]
        sinks: [{table: {name: NAME, create: true}}]
        """
                .replace("NAME", name)
            + String.join("\n", keys));
  }

  /** A task that adds a line to a file of its name. */
  void task(String name, String... keys) {
    named(
        name,
        "run: [{command: [sh, -c, 'echo ran >> ../"
            + name
            + ".log']}]\n"
            + String.join("\n", keys));
  }

  int runsOf(String task) {
    return Files.exists(feed.folder.resolve(task + ".log"))
        ? (int) feed.text(task + ".log").lines().count()
        : 0;
  }

  void named(String name, String yaml) {
    feed.put("feeds/" + name + ".yaml", "name: " + name + "\n" + yaml);
  }

  Said cli(String command, String... arguments) {
    return on("", command, arguments);
  }

  Said on(String target, String command, String... arguments) {
    return Product.run(
        feed.environment, Lists.asList(command, feed.folder.resolve(target).toString(), arguments));
  }

  /** Each result as its pipeline and outcome. */
  List<String> run(int exitCode, String... arguments) {
    return cli("run", ObjectArrays.concat("--json", arguments))
        .exits(exitCode)
        .deliveries()
        .stream()
        .map(result -> result.json().get("pipeline").asText() + " " + result.outcome())
        .toList();
  }

  List<String> sql(String query, String... arguments) {
    return cli("sql", ObjectArrays.concat(query, arguments))
        .exits(0)
        .out()
        .lines()
        .skip(1)
        .toList();
  }

  Map<String, String> states() {
    return cli("status", "--json").deliveries().stream()
        .collect(
            Collectors.toMap(
                line -> line.json().get("pipeline").asText(),
                line -> line.json().get("state").asText()));
  }

  /** Watches the project in this process, by the test's clock. */
  final class Watcher implements AutoCloseable {
    final List<String> said = new CopyOnWriteArrayList<>();
    private final Cancellation stop = new Cancellation();
    private final Engine engine = Product.engine().clock(clock).warnings(said::add).build();
    private final Future<?> watching;

    Watcher() {
      Watch watch =
          engine
              .project(feed.folder, new Settings(feed.environment, Map.of(), null))
              .watch(
                  new RunListener() {
                    @Override
                    public void waiting(String pipeline, String why) {
                      said.add(pipeline + " " + why);
                    }

                    @Override
                    public void finished(Result result) {
                      said.add(result.report().pipeline() + " " + result.report().event());
                    }
                  });
      FutureTask<?> task =
          new FutureTask<>(
              () -> {
                watch.run(stop);
                return true;
              });
      new Thread(task).start();
      watching = task;
    }

    void await(String words) {
      await(words, 1);
    }

    void await(String words, int times) {
      Product.eventually(words + " among " + said, () -> count(words) >= times);
    }

    long count(String words) {
      return said.stream().filter(line -> line.contains(words)).count();
    }

    @Override
    public void close() {
      stop.cancel();
      Futures.getUnchecked(watching);
      engine.close();
    }
  }
}
