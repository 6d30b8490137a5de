package io.flatbed.testkit;

import java.io.IOException;
import java.nio.file.Path;
import java.util.SortedMap;

/** An empty folder of a store, and a way to its files that is not Flatbed's. */
public interface TestStore {

  /** The pipeline's {@code connections} section, or nothing for the local disk. */
  String connections();

  /** The folder as a pipeline names it, such as {@code far:/test-1}. */
  String root();

  /** Writes a file, by its path from the folder. */
  void put(String name, byte[] content) throws IOException;

  /** Deletes a file. */
  void delete(String name) throws IOException;

  /** The text of every file that can be listed, hidden ones too, by its path from the folder. */
  SortedMap<String, String> files() throws IOException;

  /** A folder of the local disk. */
  static TestStore in(Path folder) {
    return new LocalTestStore(folder);
  }
}
