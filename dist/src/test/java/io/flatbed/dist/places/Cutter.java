package io.flatbed.dist.places;

import io.flatbed.core.step.ConfiguredStep;
import io.flatbed.dist.support.Relay;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.util.concurrent.atomic.AtomicInteger;

/** Stands before a server, and cuts the connection in place of one of its answers. */
final class Cutter implements AutoCloseable {
  private final Relay relay;
  private final AtomicInteger toPass = new AtomicInteger(-1);
  private volatile ConfiguredStep.Action atTheCut = () -> {};
  private volatile boolean hasCut;

  Cutter(Server server) throws IOException {
    relay =
        new Relay(
            client -> {
              try (Socket upstream = new Socket(InetAddress.getLoopbackAddress(), server.port())) {
                upstream.setTcpNoDelay(true);
                Relay.start(
                    () -> {
                      try (upstream) {
                        client.getInputStream().transferTo(upstream.getOutputStream());
                      }
                    });
                pass(upstream.getInputStream(), client.getOutputStream());
              }
            });
  }

  int port() {
    return relay.port();
  }

  /** Lets so many answers through from now, and does something as it swallows the next. */
  void cutAfter(int answers, ConfiguredStep.Action action) {
    atTheCut = action;
    hasCut = false;
    toPass.set(answers);
  }

  /** Whether it has cut. It does so no more. */
  boolean disarm() {
    toPass.set(-1);
    return hasCut;
  }

  private void pass(InputStream answers, OutputStream client) throws IOException {
    byte[] answer = new byte[64 * 1024];
    for (int length; (length = answers.read(answer)) > 0; ) {
      if (toPass.getAndDecrement() == 0) {
        atTheCut.run();
        hasCut = true;
        return;
      }
      client.write(answer, 0, length);
    }
  }

  @Override
  public void close() throws IOException {
    relay.close();
  }
}
