package io.flatbed.core.content;

import com.google.common.io.ByteStreams;
import io.flatbed.api.Input;
import io.flatbed.core.support.Digests;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;

/**
 * What the ledger knows a content by.
 *
 * @param heads the digests of its first 1, 2, 4, 8, ... bytes. The last is the ledger's head, so
 *     every shorter copy of the content has one of these as its own.
 */
public record Fingerprint(long size, String digest, List<String> heads) {
  private static final int BUFFER = 256 * 1024;

  /** How long a head is. */
  public static final int HEAD_DIGITS = 16;

  /** Reads the whole content, or gives up once it is no longer wanted. */
  public static Fingerprint of(Input input, BooleanSupplier wanted) throws IOException {
    return ofFirst(Long.MAX_VALUE, input, wanted);
  }

  /** For content that has no bytes, and is known by its records alone. */
  public static Fingerprint unique(String delivery) {
    String digest = Digests.of(delivery);
    return new Fingerprint(0, digest, List.of(digest.substring(0, HEAD_DIGITS)));
  }

  /** Reads so many bytes of the content, or all if it has fewer. */
  public static Fingerprint ofFirst(long length, Input input) throws IOException {
    return ofFirst(length, input, () -> true);
  }

  private static Fingerprint ofFirst(long length, Input input, BooleanSupplier wanted)
      throws IOException {
    MessageDigest digest = Digests.start();
    List<String> heads = new ArrayList<>();
    byte[] buffer = new byte[BUFFER];
    long size = 0;
    try (InputStream content = new BufferedInputStream(ByteStreams.limit(input.open(), length))) {
      long nextHead = 1;
      for (int read;
          (read = content.read(buffer, 0, (int) Math.min(BUFFER, nextHead - size))) >= 0; ) {
        if (!wanted.getAsBoolean()) {
          throw new CancellationException();
        }
        digest.update(buffer, 0, read);
        size += read;
        if (size == nextHead) {
          heads.add(Digests.soFar(digest).substring(0, HEAD_DIGITS));
          nextHead *= 2;
        }
      }
    }
    return new Fingerprint(size, Digests.soFar(digest), heads);
  }

  /** The digest of the longest start of the content whose length is a power of two. */
  public String head() {
    return heads.isEmpty() ? "" : heads.get(heads.size() - 1);
  }
}
