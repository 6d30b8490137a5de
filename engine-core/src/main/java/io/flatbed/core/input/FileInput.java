package io.flatbed.core.input;

import io.flatbed.api.Input;
import io.flatbed.api.option.ByteSize;
import io.flatbed.api.problem.RejectedException;
import io.flatbed.api.store.Codec;
import io.flatbed.core.codec.Codecs;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.ProxyInputStream;

/** A file's content, unpacked if its name is an archive's. */
public final class FileInput implements Input {
  private final Optional<Codec> codec;
  private final Path name;
  private final Path file;
  private final ByteSize unzippedLimit;
  private final AtomicLong position = new AtomicLong();

  /**
   * Reads a local file.
   *
   * @param name its name in its store, which says whether it is packed
   */
  public FileInput(Path name, Path file, ByteSize unzippedLimit) {
    codec = Codecs.ofInput(name);
    this.name = name;
    this.file = file;
    this.unzippedLimit = unzippedLimit;
  }

  public Path name() {
    return name;
  }

  public Path file() {
    return file;
  }

  /** How many bytes of the file the latest reading has covered, for showing progress. */
  public long position() {
    return position.get();
  }

  @Override
  public InputStream open() throws IOException {
    if (codec.isPresent()) {
      return openOnlyEntry(codec.get());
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
  public Optional<Ranges> ranges(Charset declared) throws IOException {
    Optional<Charset> marked = codec.isPresent() ? Optional.empty() : markedEncoding();
    Charset encoding = marked.orElse(declared);
    if (codec.isPresent() || !Utf8Text.canBeCut(encoding)) {
      return Optional.empty();
    }
    long size = Files.size(file);
    long first = marked.isPresent() ? ByteOrderMark.UTF_8.length() : 0;
    return Optional.of(
        new Ranges() {
          @Override
          public long size() {
            return size;
          }

          @Override
          public InputStream openText(long from, long to) throws IOException {
            position.set(Math.min(from, size));
            return Utf8Text.checked(
                new LineRange(file, first, from, to), encoding, FileInput.this::open);
          }
        });
  }

  @Override
  public Optional<Charset> markedEncoding() throws IOException {
    try (InputStream bytes = open()) {
      return Utf8Text.markedEncoding(bytes);
    }
  }

  /** A tar shows a second file only after the first. */
  private InputStream openOnlyEntry(Codec kind) throws IOException {
    PackedFile packed = new PackedFile(kind, file, unzippedLimit);
    try {
      Codec.Entry entry = packed.next().orElseThrow(() -> notOneFile("no file"));
      return new ProxyInputStream(packed.open(entry, position::set)) {
        private boolean ended;

        @Override
        protected void afterRead(int count) throws IOException {
          if (count < 0 && !ended) {
            ended = true;
            if (packed.next().isPresent()) {
              throw notOneFile("several files");
            }
          }
        }

        @Override
        public void close() throws IOException {
          try (packed) {
            super.close();
          }
        }
      };
    } catch (IOException | RuntimeException e) {
      packed.close();
      throw e;
    }
  }

  private static RejectedException notOneFile(String held) {
    return new RejectedException(
        "zip-entries", "the archive holds " + held + "; send one file in each");
  }
}
