package io.flatbed.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.flatbed.api.problem.PipelineException;
import io.flatbed.api.problem.RejectedException;
import io.flatbed.api.report.Outcome;
import io.flatbed.engine.Cancellation;
import io.flatbed.engine.CommandDescriptor;
import io.flatbed.engine.EngineBuilder;
import io.flatbed.launcher.command.CheckCommand;
import io.flatbed.launcher.command.CompletionCommand;
import io.flatbed.launcher.command.HistoryCommand;
import io.flatbed.launcher.command.PasswordCommand;
import io.flatbed.launcher.command.PauseCommand;
import io.flatbed.launcher.command.PluginCommand;
import io.flatbed.launcher.command.PluginsCommand;
import io.flatbed.launcher.command.PreviewCommand;
import io.flatbed.launcher.command.ReplayCommand;
import io.flatbed.launcher.command.RunCommand;
import io.flatbed.launcher.command.SchemaCommand;
import io.flatbed.launcher.command.ServeCommand;
import io.flatbed.launcher.command.StatusCommand;
import io.flatbed.launcher.command.TestCommand;
import io.flatbed.launcher.command.TokenCommand;
import io.flatbed.launcher.command.Tools;
import io.flatbed.launcher.command.WatchCommand;
import io.flatbed.launcher.terminal.Terminal;
import java.io.PrintWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

/**
 * The command line: finds the subcommand, runs it, and turns whatever goes wrong into an exit code.
 */
public final class Flatbed {
  static final String DEBUG = "--debug";

  private static final String COMPLETION = "completion";

  private final Terminal terminal;
  private final Tools tools;

  /** The engine's warnings go to the terminal, and its secrets do not. */
  public Flatbed(Terminal terminal, EngineBuilder engine) {
    this.terminal = terminal;
    tools = new Tools(engine.warnings(terminal::warn).build(), terminal, new Cancellation());
    terminal.redactWith(tools.engine()::redact);
  }

  private static Map<String, Function<Tools, Object>> builtIn() {
    Map<String, Function<Tools, Object>> commands = new LinkedHashMap<>();
    commands.put("run", RunCommand::new);
    commands.put("check", CheckCommand::new);
    commands.put("preview", PreviewCommand::new);
    commands.put("watch", WatchCommand::new);
    commands.put("serve", ServeCommand::new);
    commands.put("status", StatusCommand::new);
    commands.put("test", TestCommand::new);
    commands.put("pause", PauseCommand.Pause::new);
    commands.put("resume", PauseCommand.Resume::new);
    commands.put("history", HistoryCommand::new);
    commands.put("replay", ReplayCommand::new);
    commands.put("password", PasswordCommand::new);
    commands.put("token", TokenCommand::new);
    commands.put("plugins", PluginsCommand::new);
    commands.put("schema", SchemaCommand::new);
    commands.put(COMPLETION, CompletionCommand::new);
    return commands;
  }

  /** Runs the one command line, and gives its exit code. */
  public int run(String... arguments) {
    try {
      CommandLine line = commandLine(arguments.length == 0 ? "" : arguments[0]);
      int exitCode = line.execute(arguments);
      line.getOut().flush();
      terminal.out().flush();
      return exitCode;
    } catch (Throwable e) {
      return report(e, arguments);
    } finally {
      tools.engine().close();
    }
  }

  /** Asks a command that is running to end soon. What has not begun to commit is rolled back. */
  public void stop() {
    tools.stop().cancel();
  }

  void warmUp() {
    tools.engine().warmUp();
  }

  /** Describing a command takes time, so one that is named is the only one described. */
  private CommandLine commandLine(String first) {
    CommandSpec root =
        CommandSpec.create().name("flatbed").version("Flatbed " + tools.engine().version());
    root.usageMessage().description("Loads flat-file feeds: all or nothing, and never twice.");
    root.addOption(flag("Shows this help.", "-h", "--help").usageHelp(true).build());
    root.addOption(flag("Shows the version.", "-V", "--version").versionHelp(true).build());
    root.addOption(flag("Shows stack traces and SQL.", DEBUG).build());
    CommandLine line = new CommandLine(root);
    Map<String, Function<Tools, Object>> builtIn = builtIn();
    boolean describesAll = !builtIn.containsKey(first) || first.equals(COMPLETION);
    builtIn.forEach(
        (name, command) -> {
          if (describesAll || name.equals(first)) {
            line.addSubcommand(name, command.apply(tools));
          }
        });
    if (describesAll) {
      for (CommandDescriptor command : tools.engine().catalog().commands()) {
        if (!line.getSubcommands().containsKey(command.name())) {
          line.addSubcommand(command.name(), new PluginCommand(tools, command).spec());
        }
      }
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

  private int report(Throwable error, String[] arguments) {
    terminal.err().println(tools.engine().explain(error));
    if (List.of(arguments).contains(DEBUG)) {
      error.printStackTrace(terminal.err());
    }
    if (error instanceof PipelineException) {
      return PipelineException.EXIT_CODE;
    }
    return (error instanceof RejectedException ? Outcome.REJECTED : Outcome.FAILED).exitCode();
  }
}
