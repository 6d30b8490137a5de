package io.flatbed.dist.support;

import static java.util.Objects.requireNonNullElse;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/** A throw-away PostgreSQL on loopback, from the machine's own binaries. It ends with the JVM. */
public final class PostgresCluster {

  private static int port;

  private PostgresCluster() {}

  /** The cluster's port. With no binaries the test is skipped. */
  public static synchronized int port() {
    if (port == 0) {
      Optional<Path> binaries = binaries();
      Programs.require(
          binaries.isPresent(),
          "PostgreSQL's initdb is neither on the PATH nor under /usr/lib/postgresql; install the"
              + " postgresql package");
      try {
        port = start(binaries.get());
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return port;
  }

  public static String url(int throughPort) {
    return "jdbc:postgresql://127.0.0.1:" + throughPort + "/postgres?user=postgres&sslmode=disable";
  }

  private static Optional<Path> binaries() {
    File[] versions = requireNonNullElse(new File("/usr/lib/postgresql").listFiles(), new File[0]);
    return Stream.concat(
            Stream.of(versions)
                .sorted(Comparator.reverseOrder())
                .map(version -> version.toPath().resolve("bin")),
            Stream.of(System.getenv("PATH").split(File.pathSeparator)).map(Path::of))
        .filter(folder -> Files.isExecutable(folder.resolve("initdb")))
        .findFirst();
  }

  private static int start(Path binaries) throws IOException {
    Path folder = Files.createTempDirectory("flatbed-postgres");
    if (Programs.AS_ROOT) {
      Files.setOwner(
          folder,
          folder.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName("nobody"));
    }
    int free = Ports.free();
    run(
        folder,
        binaries.resolve("initdb"),
        "-D",
        "data",
        "-U",
        "postgres",
        "-A",
        "trust",
        "-E",
        "UTF8",
        "--no-locale",
        "--no-sync");
    run(
        folder,
        binaries.resolve("pg_ctl"),
        "-D",
        "data",
        "-l",
        "log",
        "-w",
        "start",
        "-o",
        "-p " + free + " -c listen_addresses=127.0.0.1 -c unix_socket_directories= -c fsync=off");
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(
                () -> {
                  run(folder, binaries.resolve("pg_ctl"), "-D", "data", "-m", "immediate", "stop");
                  FileUtils.deleteQuietly(folder.toFile());
                }));
    return free;
  }

  /** PostgreSQL refuses to run as root. */
  private static void run(Path folder, Path program, String... arguments) {
    List<String> command =
        new ArrayList<>(Programs.AS_ROOT ? List.of("runuser", "-u", "nobody", "--") : List.of());
    command.add(program.toString());
    command.addAll(List.of(arguments));
    Product.await(new ProcessBuilder(command).directory(folder.toFile())).exits(0);
  }
}
