package io.flatbed.core.store;

import static java.util.Objects.requireNonNull;

import io.flatbed.api.problem.FailedException;
import io.flatbed.api.problem.RejectedException;
import io.flatbed.api.store.StagedFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;

/**
 * Lines that are to be added to a file.
 *
 * @param content a local file that holds them
 */
public record Addition(StagedFile file, Path content) {

  /** Refuses, before the commit, a file to which they do not belong. */
  public void requireFit(FileChannel there) throws IOException {
    if (!startsAlike(there)) {
      throw new RejectedException(
          "other-columns",
          "the columns are not those that "
              + file.target().getFileName()
              + " has, or not in its order; use the agreed headers",
          "declare them with map-headers or, if that file is written in another way, move it away");
    }
  }

  /** The same after the commit, when the delivery is no longer at fault. */
  public void requireStillFit(FileChannel there) throws IOException {
    if (!startsAlike(there)) {
      throw new FailedException(
          file.target()
              + " now has other columns than the rows that are to be added to it; move it away");
    }
  }

  /** Writes that file, and then the lines. */
  public void writeAfter(FileChannel there, OutputStream out) throws IOException {
    StagedFile.Joint joint = requireNonNull(file.joint());
    byte[] lineEnd = HexFormat.of().parseHex(joint.lineEnd());
    long size = there.size();
    try (InputStream addition = Files.newInputStream(content)) {
      Channels.newInputStream(there.position(0)).transferTo(out);
      if (size > 0) {
        addition.skipNBytes(joint.start());
        boolean isOpen =
            size > joint.start()
                && !Arrays.equals(
                    read(there, Math.max(0, size - lineEnd.length), lineEnd.length), lineEnd);
        out.write(isOpen ? lineEnd : new byte[0]);
      }
      addition.transferTo(out);
    }
  }

  private boolean startsAlike(FileChannel there) throws IOException {
    int length = Math.toIntExact(requireNonNull(file.joint()).start());
    try (InputStream addition = Files.newInputStream(content)) {
      return there.size() == 0
          || Arrays.equals(read(there, 0, length), addition.readNBytes(length));
    }
  }

  private static byte[] read(FileChannel file, long position, int length) throws IOException {
    return Channels.newInputStream(file.position(position)).readNBytes(length);
  }
}
