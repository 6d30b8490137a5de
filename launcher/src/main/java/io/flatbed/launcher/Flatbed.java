package io.flatbed.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.inject.Guice;
import com.google.inject.Injector;
import com.google.inject.Module;
import com.google.inject.ProvisionException;
import io.flatbed.api.problem.PipelineException;
import io.flatbed.api.problem.RejectedException;
import io.flatbed.api.report.Outcome;
import io.flatbed.core.plugin.Version;
import io.flatbed.core.support.Failures;
import io.flatbed.core.support.StopSignal;
import io.flatbed.launcher.command.CheckCommand;
import io.flatbed.launcher.command.CompletionCommand;
import io.flatbed.launcher.command.HistoryCommand;
import io.flatbed.launcher.command.PluginCommands;
import io.flatbed.launcher.command.PluginsCommand;
import io.flatbed.launcher.command.PreviewCommand;
import io.flatbed.launcher.command.ReplayCommand;
import io.flatbed.launcher.command.RunCommand;
import io.flatbed.launcher.command.SchemaCommand;
import io.flatbed.launcher.command.WatchCommand;
import java.io.PrintWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

/**
 * The command line: finds the subcommand, runs it, and turns whatever goes wrong into an exit code.
 */
public final class Flatbed {
  static final String DEBUG = "--debug";

  private static final String COMPLETION = "completion";
  private static final Map<String, Class<?>> BUILT_IN = builtIn();

  private final Terminal terminal;
  private final CompletableFuture<Injector> wiring;

  /** The engine is wired by the executor, which may do so while the command line is read. */
  public Flatbed(Terminal terminal, Module engine, Executor executor) {
    this.terminal = terminal;
    wiring = CompletableFuture.supplyAsync(() -> Guice.createInjector(engine), executor);
  }

  private static Map<String, Class<?>> builtIn() {
    Map<String, Class<?>> commands = new LinkedHashMap<>();
    commands.put("run", RunCommand.class);
    commands.put("check", CheckCommand.class);
    commands.put("preview", PreviewCommand.class);
    commands.put("watch", WatchCommand.class);
    commands.put("history", HistoryCommand.class);
    commands.put("replay", ReplayCommand.class);
    commands.put("plugins", PluginsCommand.class);
    commands.put("schema", SchemaCommand.class);
    commands.put(COMPLETION, CompletionCommand.class);
    return commands;
  }

  /** Runs one command line, and gives its exit code. */
  public int run(String... arguments) {
    try {
      CommandLine line = commandLine(arguments.length == 0 ? "" : arguments[0]);
      int exitCode = line.execute(arguments);
      line.getOut().flush();
      terminal.out().flush();
      return exitCode;
    } catch (Throwable e) {
      return report(e, arguments);
    }
  }

  /** Asks a command that is running to end soon. What has not begun to commit is rolled back. */
  public void stop() {
    instance(StopSignal.class).request();
  }

  private <T> T instance(Class<T> type) {
    return wiring.join().getInstance(type);
  }

  /** Describing a command takes time, so one that is named is the only one described. */
  private CommandLine commandLine(String first) {
    CommandSpec root = CommandSpec.create().name("flatbed").version("Flatbed " + Version.CURRENT);
    root.usageMessage().description("Loads flat-file feeds: all or nothing, and never twice.");
    root.addOption(flag("Shows this help.", "-h", "--help").usageHelp(true).build());
    root.addOption(flag("Shows the version.", "-V", "--version").versionHelp(true).build());
    root.addOption(flag("Shows stack traces and SQL.", DEBUG).build());
    CommandLine line = new CommandLine(root);
    // Given a factory, picocli does most of its own setting up before it has to wait for the
    // wiring.
    CommandLine.IFactory commands =
        new CommandLine.IFactory() {
          @Override
          public <K> K create(Class<K> type) throws Exception {
            return BUILT_IN.containsValue(type)
                ? instance(type)
                : CommandLine.defaultFactory().create(type);
          }
        };
    boolean describesAll = !BUILT_IN.containsKey(first) || first.equals(COMPLETION);
    BUILT_IN.forEach(
        (name, type) -> {
          if (describesAll || name.equals(first)) {
            line.addSubcommand(name, new CommandLine(type, commands));
          }
        });
    if (describesAll) {
      instance(PluginCommands.class).addTo(line);
    }
    return line.setExpandAtFiles(false)
        .setOut(new PrintWriter(terminal.out(), true, UTF_8))
        .setErr(new PrintWriter(terminal.err(), true, UTF_8))
        .setColorScheme(CommandLine.Help.defaultColorScheme(CommandLine.Help.Ansi.OFF))
        .setExecutionExceptionHandler(
            (error, command, parsed) ->
                report(error, parsed.originalArgs().toArray(String[]::new)));
  }

  private static CommandLine.Model.OptionSpec.Builder flag(String description, String... names) {
    return CommandLine.Model.OptionSpec.builder(names)
        .description(description)
        .scopeType(CommandLine.ScopeType.INHERIT);
  }

  private int report(Throwable thrown, String[] arguments) {
    Throwable error =
        thrown instanceof ProvisionException && thrown.getCause() != null
            ? thrown.getCause()
            : thrown;
    terminal.err().println(Failures.describe(error));
    if (List.of(arguments).contains(DEBUG)) {
      error.printStackTrace(terminal.err());
    }
    if (error instanceof PipelineException) {
      return PipelineException.EXIT_CODE;
    }
    return (error instanceof RejectedException ? Outcome.REJECTED : Outcome.FAILED).exitCode();
  }
}
