package io.flatbed.dist.places;

import io.flatbed.testkit.TestStore;
import java.io.IOException;
import java.nio.file.Path;

/** A real server of files, on loopback. */
interface Server {
  int port();

  /** An empty folder, which a pipeline reaches as the connection far at a port. */
  TestStore emptyStore(Path local, int port) throws IOException;

  default TestStore emptyStore(Path local) throws IOException {
    return emptyStore(local, port());
  }
}
