package io.flatbed.plugin.rawstaging;

import io.flatbed.api.Input;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;

/** A delivery as it was read back from the staging table: UTF-8, a record to a line. */
record StagedText(Path file) implements Input {
  @Override
  public InputStream open() throws IOException {
    return Files.newInputStream(file);
  }

  @Override
  public InputStream openText(Charset encoding) throws IOException {
    return open();
  }
}
