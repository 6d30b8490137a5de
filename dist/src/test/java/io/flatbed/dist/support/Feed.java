package io.flatbed.dist.support;

import io.flatbed.testkit.Delivered;
import io.flatbed.testkit.TestFeed;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A feed that the packaged product runs, from its command line. */
public final class Feed extends TestFeed {
  public final Map<String, String> environment = new HashMap<>();

  public Feed(Path folder) {
    super(folder);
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

  @Override
  public List<Delivered> run(int exitCode) {
    return run(exitCode, new Object[0]);
  }

  /** Runs the pipeline with further arguments, expecting an exit code. */
  public List<Delivered> run(int exitCode, Object... arguments) {
    return addingUp(
        cli("run", Stream.concat(Stream.of("--json"), Stream.of(arguments)).toArray())
            .exits(exitCode)
            .deliveries());
  }

  public List<String> outcomes(int exitCode, Object... arguments) {
    return run(exitCode, arguments).stream().map(Delivered::outcome).toList();
  }

  @Override
  public String mistakes(String... parts) {
    pipeline(parts);
    return cli("run").exits(2).err();
  }

  /** The rows of a query, as lines of CSV. */
  public List<String> sql(String statements) {
    return cli("sql", statements).exits(0).out().lines().skip(1).toList();
  }
}
