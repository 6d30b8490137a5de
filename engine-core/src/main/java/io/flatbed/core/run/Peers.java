package io.flatbed.core.run;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;

/** What one pipeline must know of the others, in its project or its watch. */
public interface Peers {

  /** Why its needs hold it, if they do. */
  Optional<String> hold() throws IOException;

  /** The id of the latest delivery that one of its needs has loaded, or an empty one. */
  String latestLoad() throws IOException;

  /** Another pipeline that would take a file, where either would move it from under the other. */
  Optional<String> rivalFor(Path file) throws IOException;

  /** Whether another pipeline of its project is yet to load a file. */
  boolean awaits(Path file) throws IOException;

  /** Its place among the few of its project that may be at work, if it is of a project. */
  Optional<Turn> turn();

  /** Ends the connections that these questions have made. */
  void close();
}
