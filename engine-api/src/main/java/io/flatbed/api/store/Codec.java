package io.flatbed.api.store;

import io.flatbed.api.problem.RejectedException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.SeekableByteChannel;
import java.util.List;

/**
 * A way of packing one file's bytes, known by the end of the file's name. It is safe for any
 * thread.
 */
public interface Codec {
  /** The ends of names that ask for it, in lower case, such as {@code .gz}. */
  List<String> endings();

  /**
   * Opens the content. Damage that shows only at the end, as by a checksum, is thrown by the read
   * that would have told of the end. The caller closes the content, and then the channel.
   *
   * @throws RejectedException if the file is whole, but does not hold just one content
   */
  Decoded decode(SeekableByteChannel packed) throws IOException;

  /**
   * What a file holds.
   *
   * @param size as the file states it, or -1
   */
  record Decoded(InputStream bytes, long size) {}

  /** A codec that also packs outputs. */
  interface Encoding extends Codec {
    /**
     * The bytes with which every packed file starts. An output that has them was packed by its
     * sink.
     */
    byte[] signature();

    /**
     * Packs what is written to the stream that it gives, whose closing closes {@code packed}.
     *
     * @param name the name of the packed file, without its folder
     */
    OutputStream encode(OutputStream packed, String name) throws IOException;
  }
}
