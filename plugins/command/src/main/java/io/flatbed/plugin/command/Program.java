package io.flatbed.plugin.command;

import io.flatbed.api.Environment;
import io.flatbed.api.Inspectable;
import io.flatbed.api.Notifier;
import io.flatbed.api.Option;
import io.flatbed.api.Step;
import io.flatbed.api.option.Placeholders;
import io.flatbed.api.option.Template;
import io.flatbed.api.problem.FailedException;
import io.flatbed.api.report.Report;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

@Step(
    name = "command",
    doc =
        "Runs a program in the pipeline's folder, with no shell. It fails unless that exits with"
            + " 0.")
public record Program(
    @Option(value = "The program, and then each of its arguments.", form = Option.Form.SHORTHAND)
        List<Template> run,
    @Option(value = "How long it may take before it is ended.", byDefault = "1h") Duration timeout)
    implements Notifier, Inspectable {
  private static final int TAIL_BYTES = 1000;

  /** How long it may go on once Flatbed is asked to stop. */
  private static final Duration GRACE = Duration.ofSeconds(10);

  public Program {
    if (run.isEmpty()) {
      throw new IllegalArgumentException(
          "needs a program, as in command: [./refresh.sh, \"${file.name}\"]");
    }
    Arguments.requireDataStaysText(run);
  }

  @Override
  public void send(Report report, Placeholders placeholders, Environment environment)
      throws IOException {
    List<String> words = new ArrayList<>(run.stream().map(placeholders::fill).toList());
    String name = words.get(0);
    words.set(0, located(name, environment));
    // A pipe would keep this waiting for whatever the program leaves running.
    Path output = Files.createTempFile(environment.stateFolder(), "command", ".out");
    try (SeekableByteChannel said = Files.newByteChannel(output)) {
      Process process = start(words, output, environment);
      // It may show a secret. Where the system allows, it is nameless from here on, and so no crash
      // leaves it.
      output.toFile().delete();
      process.getOutputStream().close();
      if (!awaitEnd(process)) {
        throw new FailedException(
            name
                + " was ended after "
                + timeout.toSeconds()
                + "s; if it needs longer, raise its timeout");
      } else if (process.exitValue() != 0) {
        throw new FailedException(name + " exited with " + process.exitValue(), tail(said), null);
      }
    } finally {
      Files.deleteIfExists(output);
    }
  }

  /** One that outlived this process would run beside its own repeat. */
  private boolean awaitEnd(Process process) {
    Thread hook = new Thread(() -> endsWithin(process, GRACE));
    try {
      Runtime.getRuntime().addShutdownHook(hook);
    } catch (IllegalStateException stopping) {
      return endsWithin(process, GRACE);
    }
    boolean ended = endsWithin(process, timeout);
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException stopping) {
      // The hook has run.
    }
    return ended;
  }

  /** Ends it and its children, unless it does so itself in time. */
  private static boolean endsWithin(Process process, Duration longest) {
    try {
      if (process.waitFor(longest.toMillis(), TimeUnit.MILLISECONDS)) {
        return true;
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    List<ProcessHandle> children = process.descendants().toList();
    process.destroyForcibly();
    children.forEach(ProcessHandle::destroyForcibly);
    return false;
  }

  /** One on the PATH is left to the system to find. */
  @Override
  public List<String> inspect(Environment environment) {
    String name = run.get(0).toString();
    if (!run.get(0).placeholders().isEmpty() || !isPath(name)) {
      return List.of();
    } else if (!Files.isExecutable(Path.of(located(name, environment)))) {
      throw cannotStart(name);
    }
    return List.of("the program " + name + " is there");
  }

  private static Process start(List<String> words, Path output, Environment environment) {
    try {
      return new ProcessBuilder(words)
          .directory(environment.folder().toFile())
          .redirectErrorStream(true)
          .redirectOutput(output.toFile())
          .start();
    } catch (IOException e) {
      throw cannotStart(words.get(0));
    }
  }

  private static FailedException cannotStart(String name) {
    return new FailedException(
        name
            + " is missing, or may not be run; give its path, and each argument as an item of its"
            + " own");
  }

  private static String located(String name, Environment environment) {
    return isPath(name) ? environment.folder().resolve(name).normalize().toString() : name;
  }

  private static boolean isPath(String name) {
    return name.contains("/") || name.contains(File.separator);
  }

  private static String tail(SeekableByteChannel output) throws IOException {
    InputStream in =
        Channels.newInputStream(output.position(Math.max(0, output.size() - TAIL_BYTES)));
    String said = new String(in.readNBytes(TAIL_BYTES), Charset.defaultCharset()).strip();
    return said.isEmpty() ? "it printed nothing" : said;
  }
}
