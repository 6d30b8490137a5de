package io.flatbed.dist.support;

import static org.assertj.core.api.Assertions.contentOf;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** PgBouncer in transaction mode, on loopback, before the {@link PostgresCluster}. */
public final class PgBouncer implements AutoCloseable {
  private static final Path PROGRAM = Path.of("/usr/sbin/pgbouncer");

  private final int port = Ports.free();
  private final Process process;

  public PgBouncer(Path folder) throws IOException {
    Programs.require(
        Files.isExecutable(PROGRAM), PROGRAM + " is missing; install the pgbouncer package");
    Path settings =
        Files.writeString(
            folder.resolve("pgbouncer.ini"),
            """
            [databases]
            postgres = host=127.0.0.1 port=%d user=postgres
            [pgbouncer]
            listen_addr = 127.0.0.1
            listen_port = %d
            unix_socket_dir =
            auth_type = any
            pool_mode = transaction
            server_round_robin = 1
            ignore_startup_parameters = extra_float_digits
            %s
            """
                .formatted(PostgresCluster.port(), port, Programs.AS_ROOT ? "user = nobody" : ""));
    Path log = folder.resolve("pgbouncer.log");
    process =
        new ProcessBuilder(PROGRAM.toString(), settings.toString())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    Product.eventually("PgBouncer is up", () -> contentOf(log.toFile()).contains("process up"));
  }

  public int port() {
    return port;
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
