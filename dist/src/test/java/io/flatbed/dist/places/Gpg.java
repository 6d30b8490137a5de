package io.flatbed.dist.places;

import com.google.common.base.Splitter;
import io.flatbed.dist.support.Product;
import io.flatbed.dist.support.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** GnuPG, with a key ring of its own. Each key's owner is NAME@example.com. */
final class Gpg implements AutoCloseable {
  static final String PASSPHRASE = "made-up passphrase";

  private final String program = Programs.onPath("gpg", "install the gnupg package");
  private final Path home;

  Gpg(Path home) {
    this.home = home;
  }

  /** Runs it with arguments that hold no spaces, and gives what it writes. */
  byte[] run(String arguments, byte[] given) throws IOException {
    Path out = Files.write(home.resolve("out"), new byte[0]);
    List<String> command =
        new ArrayList<>(
            List.of(
                program,
                "--homedir",
                home.toString(),
                "--batch",
                "--yes",
                "--pinentry-mode",
                "loopback",
                "--passphrase",
                PASSPHRASE,
                "--output",
                out.toString()));
    Splitter.on(' ').omitEmptyStrings().split(arguments).forEach(command::add);
    Files.writeString(home.resolve("gpg-agent.conf"), "s2k-count 65536\n");
    Product.await(
            new ProcessBuilder(command)
                .redirectInput(Files.write(home.resolve("in"), given).toFile()))
        .exits(0);
    return Files.readAllBytes(out);
  }

  byte[] run(String arguments) throws IOException {
    return run(arguments, new byte[0]);
  }

  @Override
  public void close() {
    Product.await(new ProcessBuilder("gpgconf", "--homedir", home.toString(), "--kill", "all"));
  }
}
