package io.flatbed.api;

import io.flatbed.api.problem.RejectedException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.Optional;

/** The content of a delivery, unzipped. It can be opened any number of times. */
public interface Input {
  /** Opens the bytes. The caller closes the stream. */
  InputStream open() throws IOException;

  /**
   * Opens the content as valid UTF-8 with no byte order mark. The caller closes the stream. Reading
   * throws {@link RejectedException} at bytes that are not text in that encoding.
   *
   * @param encoding the encoding to read, unless a byte order mark says otherwise
   */
  InputStream openText(Charset encoding) throws IOException;

  /** The encoding that the content's byte order mark gives, if it has one. */
  default Optional<Charset> markedEncoding() throws IOException {
    return Optional.empty();
  }

  /**
   * The same text as {@link #openText}, to be read from anywhere. There is none for content that is
   * packed, or whose encoding cannot be cut at a line end.
   */
  default Optional<Ranges> ranges(Charset encoding) throws IOException {
    return Optional.empty();
  }

  /** Text that any number of threads may read at once, each its own range. */
  interface Ranges {
    /** How many bytes it has in its own encoding. */
    long size();

    /**
     * Opens the lines that start in a range of those bytes, whole and with their ends. Ranges that
     * follow each other thus give the whole text once.
     */
    InputStream openText(long from, long to) throws IOException;
  }
}
