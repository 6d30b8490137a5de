package io.flatbed.bench;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** A throw-away cluster on loopback, with PostgreSQL's default settings. */
final class Postgres implements AutoCloseable {
  private static final boolean ROOT = "root".equals(System.getProperty("user.name"));

  private final Path folder;
  private final Path binaries;
  private final int port;

  Postgres(Path folder) throws IOException, InterruptedException {
    this.folder = Files.createDirectories(folder);
    try (Stream<Path> versions = Files.list(Path.of("/usr/lib/postgresql"));
        ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      binaries = versions.max(Comparator.naturalOrder()).orElseThrow().resolve("bin");
      port = free.getLocalPort();
    }
    if (ROOT) {
      Files.setOwner(
          folder,
          folder.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName("nobody"));
    }
    control("initdb", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-locale");
    control(
        "pg_ctl",
        "-l",
        "log",
        "-w",
        "start",
        "-o",
        "-p " + port + " -c listen_addresses=127.0.0.1 -c unix_socket_directories=");
  }

  String connection() {
    return "connections: {default: 'jdbc:postgresql://127.0.0.1:"
        + port
        + "/postgres?user=postgres'}\n";
  }

  /** Runs the commands in one session. */
  Timing psql(String... commands) throws IOException, InterruptedException {
    List<String> line =
        new ArrayList<>(
            List.of(
                "psql",
                "-h",
                "127.0.0.1",
                "-p",
                Integer.toString(port),
                "-U",
                "postgres",
                "-qAt",
                "-c",
                "SET client_min_messages = warning"));
    Stream.of(commands).forEach(command -> line.addAll(List.of("-c", command)));
    return Timing.of(folder, line);
  }

  private void control(String program, String... arguments)
      throws IOException, InterruptedException {
    List<String> command =
        new ArrayList<>(ROOT ? List.of("runuser", "-u", "nobody", "--") : List.of());
    command.addAll(List.of(binaries.resolve(program).toString(), "-D", "data"));
    command.addAll(List.of(arguments));
    Timing.of(folder, command);
  }

  @Override
  public void close() throws IOException {
    try {
      control("pg_ctl", "-m", "immediate", "stop");
    } catch (InterruptedException e) {
      throw new IOException(e);
    }
  }
}
