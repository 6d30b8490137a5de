package io.flatbed.dist.support;

import io.flatbed.core.step.ConfiguredStep;
import java.io.IOException;
import java.net.ServerSocket;
import java.net.Socket;

/** Accepts connections on loopback, and hands each to a conversation on a thread of its own. */
public final class Relay implements AutoCloseable {
  /** What to do with one connection. */
  public interface Conversation {
    void with(Socket client) throws IOException;
  }

  private final ServerSocket server = Ports.listen();

  public Relay(Conversation conversation) throws IOException {
    start(
        () -> {
          while (true) {
            Socket client = server.accept();
            start(
                () -> {
                  try (client) {
                    client.setTcpNoDelay(true);
                    conversation.with(client);
                  }
                });
          }
        });
  }

  public int port() {
    return server.getLocalPort();
  }

  /** Runs until its socket closes, which is how each of these ends. */
  public static void start(ConfiguredStep.Action action) {
    Thread thread =
        new Thread(
            () -> {
              try {
                action.run();
              } catch (IOException closed) {
                // The other side has hung up, or the test is over.
              }
            },
            "relay");
    thread.setDaemon(true);
    thread.start();
  }

  @Override
  public void close() throws IOException {
    server.close();
  }
}
