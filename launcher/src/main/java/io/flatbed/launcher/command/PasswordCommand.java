package io.flatbed.launcher.command;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.flatbed.api.problem.PipelineException;
import io.flatbed.console.access.Credentials;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.Arrays;
import java.util.concurrent.Callable;
import picocli.CommandLine;

@CommandLine.Command(
    description =
        "Asks for a password, or reads it from standard input, and prints its hash for"
            + " console.users.")
public final class PasswordCommand implements Callable<Integer> {
  private final Tools tools;

  public PasswordCommand(Tools tools) {
    this.tools = tools;
  }

  @Override
  public Integer call() throws IOException {
    tools.terminal().print("password: \"" + Credentials.hashOfPassword(read()) + "\"");
    return 0;
  }

  @SuppressWarnings("SystemConsoleNull")
  private static String read() throws IOException {
    java.io.Console keyboard = System.console();
    if (keyboard == null) {
      return requireNonNullElse(
          new BufferedReader(new InputStreamReader(System.in, UTF_8)).readLine(), "");
    }
    char[] password = requireNonNullElse(keyboard.readPassword("Password: "), new char[0]);
    if (!Arrays.equals(password, keyboard.readPassword("Once more: "))) {
      throw new PipelineException("the two differ; try again");
    }
    return new String(password);
  }
}
