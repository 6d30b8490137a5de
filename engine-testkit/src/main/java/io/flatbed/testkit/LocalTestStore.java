package io.flatbed.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.SortedMap;
import java.util.TreeMap;

/** A folder of the local disk. */
record LocalTestStore(Path folder) implements TestStore {

  @Override
  public String connections() {
    return "";
  }

  @Override
  public String root() {
    return folder.toString();
  }

  @Override
  public void put(String name, byte[] content) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(requireNonNull(file.getParent()));
    Files.write(file, content);
  }

  @Override
  public void delete(String name) throws IOException {
    Files.delete(folder.resolve(name));
  }

  @Override
  public SortedMap<String, String> files() throws IOException {
    SortedMap<String, String> files = new TreeMap<>();
    for (String name : TestFeed.listing(folder)) {
      files.put(
          name.replace(File.separatorChar, '/'),
          new String(Files.readAllBytes(folder.resolve(name)), UTF_8));
    }
    return files;
  }
}
