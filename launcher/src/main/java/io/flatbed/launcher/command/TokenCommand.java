package io.flatbed.launcher.command;

import io.flatbed.console.access.Credentials;
import java.util.concurrent.Callable;
import picocli.CommandLine;

@CommandLine.Command(
    description = "Prints a new token for the console's API, and then its hash for console.users.")
public final class TokenCommand implements Callable<Integer> {
  private final Tools tools;

  public TokenCommand(Tools tools) {
    this.tools = tools;
  }

  @Override
  public Integer call() {
    String token = Credentials.newToken();
    tools
        .terminal()
        .print("Authorization: Bearer " + token + "\ntoken: " + Credentials.hashOfToken(token));
    return 0;
  }
}
