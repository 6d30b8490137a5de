package io.flatbed.core.input;

import com.google.common.io.ByteStreams;
import io.flatbed.api.Scope;
import io.flatbed.api.option.ByteSize;
import io.flatbed.api.problem.RejectedException;
import io.flatbed.api.store.Codec;
import io.flatbed.core.codec.EncryptedFiles;
import io.flatbed.core.step.ConfiguredStep;
import io.flatbed.core.support.Transfers;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.apache.commons.io.output.ProxyOutputStream;

/** Decrypts an input, whole and once, before anything reads it. */
public record Decrypter(
    Optional<ConfiguredStep<Codec.Decryption>> decryption, ByteSize limit, Transfers transfers) {
  private static final int BUFFER = 64 * 1024;

  /**
   * A local file that is not encrypted.
   *
   * @param name one that says whether it is packed
   */
  public record Clear(Path name, Path file) {}

  /** The file itself, unless the pipeline decrypts. */
  public Clear open(Path name, Path file, Scope.Factory<Path> scratch) throws IOException {
    if (decryption.isEmpty()) {
      return new Clear(name, file);
    }
    ConfiguredStep<Codec.Decryption> step = decryption.get();
    Path clear = scratch.make();
    try (Transfers.Transfer transfer = transfers.begin(name, Files.size(file));
        InputStream in =
            new BufferedInputStream(transfer.counting(Files.newInputStream(file)), BUFFER);
        OutputStream out = limited(Files.newOutputStream(clear))) {
      step.run(() -> step.step().decrypt(in, out));
    } catch (RejectedException e) {
      // To a decrypter, a failing disk looks like damage.
      try (InputStream raw = Files.newInputStream(file)) {
        ByteStreams.exhaust(raw);
      }
      throw e;
    }
    if (Files.size(clear) == 0) {
      throw new RejectedException("empty", "the encrypted file is empty; send it again");
    }
    return new Clear(EncryptedFiles.clearName(name), clear);
  }

  /** An encrypted file may be compressed too. */
  private OutputStream limited(OutputStream out) {
    return new ProxyOutputStream(out) {
      private long written;

      @Override
      protected void beforeWrite(int count) {
        written += count;
        if (written > limit.bytes()) {
          throw new RejectedException(
              "too-large",
              "the file decrypts to more than " + limit,
              "raise limits.unzipped-size if that is right");
        }
      }
    };
  }
}
