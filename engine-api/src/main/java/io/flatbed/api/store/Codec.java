package io.flatbed.api.store;

import io.flatbed.api.Scope;
import io.flatbed.api.Step;
import io.flatbed.api.problem.RejectedException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.SeekableByteChannel;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.pf4j.ExtensionPoint;

/**
 * A way of packing one or more files into one, known by the end of its name. It is safe for any
 * thread.
 */
public interface Codec {
  /** The ends of names that ask for it, in lower case, such as {@code .gz}. */
  List<String> endings();

  /** Starts on the files inside. The caller closes the channel. */
  Entries decode(SeekableByteChannel packed) throws IOException;

  /** Goes through the files in a packed one, leaving out folders. */
  interface Entries {
    /**
     * The next file, which ends the one before, or null after the last. Damage that shows only at
     * the very end is thrown then.
     */
    @Nullable Entry next() throws IOException;
  }

  /**
   * One file.
   *
   * @param name with its folders, or empty where a format holds one content and no name
   * @param size as the packed file states it, or -1
   * @param content opens its bytes, once. Damage that shows only at their end, as by a checksum, is
   *     thrown by the read that would have told of the end.
   */
  record Entry(String name, long size, Scope.Factory<InputStream> content) {}

  /** A codec that also packs outputs. */
  interface Encoding extends Codec {
    /**
     * The bytes with which every packed file starts. An output that has them was packed by its
     * sink.
     */
    byte[] signature();

    /** Whether packed files that are put end to end unpack as their contents would be. */
    default boolean joins() {
      return false;
    }

    /**
     * Packs what is written to the stream that it gives, whose closing closes {@code packed}.
     *
     * @param name the name of the packed file, without its folder
     */
    OutputStream encode(OutputStream packed, String name) throws IOException;
  }

  /** The {@link Step} behind {@code files.decrypt}. */
  interface Decryption extends ExtensionPoint {

    /** The step's name. */
    String NAME = "decrypt";

    /**
     * Writes the whole clear text. Nothing reads that unless this returns.
     *
     * @throws RejectedException if the file is not encrypted, whole and from whom it must be
     */
    void decrypt(InputStream encrypted, OutputStream clear) throws IOException;
  }

  /** The {@link Step} behind a sink's {@code encrypt}. */
  interface Encryption extends ExtensionPoint {

    /** The step's name. */
    String NAME = "encrypt";

    /**
     * Encrypts all of an output.
     *
     * @param name the encrypted file's, without its folder
     */
    void encrypt(InputStream clear, OutputStream encrypted, String name) throws IOException;
  }
}
