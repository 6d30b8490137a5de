package io.flatbed.core.codec;

import com.google.common.io.ByteStreams;
import io.flatbed.api.store.Codec;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;

/** Chooses a file's codec by its name. */
public final class Codecs {
  private static final int BUFFER = 64 * 1024;

  /** The first that fits is meant. */
  private static final List<Codec> ALL =
      List.of(
          new TarCodec(new GzipCodec(), List.of(".tar.gz", ".tgz")),
          new TarCodec(new Bzip2Codec(), List.of(".tar.bz2", ".tbz2")),
          new GzipCodec(),
          new Bzip2Codec(),
          new ZipCodec(),
          new SevenZipCodec());

  private Codecs() {}

  /** The codec that reads a file of this name, unless it is plain. */
  public static Optional<Codec> ofInput(Path name) {
    return fitting(name).findFirst();
  }

  /** The codec that an output's name asks for, unless its sink has packed the content itself. */
  public static Optional<Codec.Encoding> stillNeeded(Path content, Path name) throws IOException {
    Optional<Codec.Encoding> codec =
        fitting(name)
            .filter(Codec.Encoding.class::isInstance)
            .map(Codec.Encoding.class::cast)
            .findFirst();
    return codec.isPresent() && startsWith(content, codec.get().signature())
        ? Optional.empty()
        : codec;
  }

  /**
   * Packs one local file into another, which is to have a name.
   *
   * @param start how many first bytes to pack by themselves, even if none, so that the file can be
   *     known by them
   * @return how many those have become
   */
  public static long encode(
      Codec.Encoding codec, Path plain, OptionalLong start, Path packed, Path name)
      throws IOException {
    try (InputStream in = Files.newInputStream(plain)) {
      if (start.isPresent()) {
        addPacked(codec, ByteStreams.limit(in, start.getAsLong()), packed, name);
      }
      long packedStart = Files.size(packed);
      addPacked(codec, in, packed, name);
      return packedStart;
    }
  }

  private static void addPacked(Codec.Encoding codec, InputStream plain, Path packed, Path name)
      throws IOException {
    try (OutputStream file =
            new BufferedOutputStream(
                Files.newOutputStream(packed, StandardOpenOption.APPEND), BUFFER);
        OutputStream out = codec.encode(file, name.getFileName().toString())) {
      plain.transferTo(out);
    }
  }

  private static Stream<Codec> fitting(Path file) {
    String name = file.toString().toLowerCase(Locale.ROOT);
    return ALL.stream().filter(codec -> codec.endings().stream().anyMatch(name::endsWith));
  }

  private static boolean startsWith(Path file, byte[] start) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      return Arrays.equals(in.readNBytes(start.length), start);
    }
  }
}
