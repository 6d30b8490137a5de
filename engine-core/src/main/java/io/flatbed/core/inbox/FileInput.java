package io.flatbed.core.inbox;

import io.flatbed.api.Input;
import io.flatbed.api.option.ByteSize;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.commons.io.input.ProxyInputStream;

/** A file's content, unpacked if its name is an archive's. */
public final class FileInput implements Input {
  private final Path file;
  private final ByteSize unzippedLimit;
  private final AtomicLong position = new AtomicLong();

  public FileInput(Path file, ByteSize unzippedLimit) {
    this.file = file;
    this.unzippedLimit = unzippedLimit;
  }

  /** How many bytes of the file the latest reading has covered, for showing progress. */
  public long position() {
    return position.get();
  }

  @Override
  public InputStream open() throws IOException {
    Optional<Archive> archive = Archive.of(file);
    if (archive.isPresent()) {
      return Unpacked.open(archive.get(), file, unzippedLimit, position::set);
    }
    return new ProxyInputStream(Files.newInputStream(file)) {
      private long count;

      @Override
      protected void afterRead(int read) {
        count += Math.max(read, 0);
        position.set(count);
      }
    };
  }

  @Override
  public InputStream openText(Charset encoding) throws IOException {
    return Utf8Text.open(this::open, encoding);
  }

  @Override
  public Optional<Charset> markedEncoding() throws IOException {
    try (InputStream bytes = open()) {
      return Utf8Text.markedEncoding(bytes);
    }
  }
}
