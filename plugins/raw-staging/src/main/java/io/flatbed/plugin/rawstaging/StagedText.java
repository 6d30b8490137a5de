package io.flatbed.plugin.rawstaging;

import io.flatbed.api.Input;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;

/**
 * A delivery as it was read back from the staging table: UTF-8, a record to a line.
 *
 * @param recordEnds the line ends that its records had or, where that is not known, may have had
 */
record StagedText(Path file, Set<String> recordEnds) implements Input {
  StagedText(Path file) {
    this(file, Set.of("\n", "\r\n", "\r"));
  }

  @Override
  public InputStream open() throws IOException {
    return Files.newInputStream(file);
  }

  @Override
  public InputStream openText(Charset encoding) throws IOException {
    return open();
  }
}
