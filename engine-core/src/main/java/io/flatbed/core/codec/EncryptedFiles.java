package io.flatbed.core.codec;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.flatbed.api.Scope;
import io.flatbed.api.problem.PipelineException;
import io.flatbed.api.store.Codec;
import io.flatbed.core.step.ConfiguredStep;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.Pattern;

/** What the engine knows of encrypted outputs. A plugin does the rest. */
public final class EncryptedFiles {
  public static final String NO_APPENDING =
      "nothing can be appended to an encrypted file; write one for each delivery";

  private static final Pattern NAME =
      Pattern.compile("(?is).*\\.(pgp|gpg|(csv|tsv|txt|dat|xlsx|gz|zip)\\.asc)");
  private static final Pattern ENDING = Pattern.compile("(?i)(?<=.)\\.(pgp|gpg|asc)$");

  /** The first bytes of OpenPGP's messages: a session key's packet, or armour. */
  private static final Pattern START =
      Pattern.compile(
          "(?s)(\\x84.|\\x85..|\\xc1..?)[\\x03\\x06]|[\\x8c\\xc3].[\\x04-\\x06]|-----BEGIN PGP");

  private static final int START_BYTES = 14;
  private static final int BUFFER = 64 * 1024;

  private EncryptedFiles() {}

  /**
   * Whether a name says that its file is encrypted. Plain text may well end in {@code .asc} alone.
   */
  public static boolean isNamed(String path) {
    return NAME.matcher(path).matches();
  }

  /** The name of what an encrypted file holds, which says whether that is packed. */
  public static Path clearName(Path encrypted) {
    return encrypted.resolveSibling(
        ENDING.matcher(encrypted.getFileName().toString()).replaceFirst(""));
  }

  /** Why a name is refused. */
  public static String wouldBeClear(String path) {
    return path + " would hold plain text; give the sink encrypt: {to: [KEY]}, or another name";
  }

  /** Refuses clear text under an encrypted file's name. A sink may have encrypted by itself. */
  public static void requireTrueName(Path content, Path name) throws IOException {
    if (isNamed(name.toString())) {
      try (InputStream in = Files.newInputStream(content)) {
        if (!START.matcher(new String(in.readNBytes(START_BYTES), ISO_8859_1)).lookingAt()) {
          throw new PipelineException(wouldBeClear(name.toString()));
        }
      }
    }
  }

  /** Packs a local file as its name asks, and encrypts it into another. */
  public static void encrypt(
      ConfiguredStep<Codec.Encryption> encryption,
      Path clear,
      Path encrypted,
      Path name,
      Scope.Factory<Path> scratch)
      throws IOException {
    Path content = clear;
    Optional<Codec.Encoding> codec = Codecs.stillNeeded(clear, clearName(name));
    if (codec.isPresent()) {
      content = scratch.make();
      Codecs.encode(codec.get(), clear, OptionalLong.empty(), content, clearName(name));
    }
    try (InputStream in = Files.newInputStream(content);
        OutputStream out = new BufferedOutputStream(Files.newOutputStream(encrypted), BUFFER)) {
      encryption.run(() -> encryption.step().encrypt(in, out, name.getFileName().toString()));
    }
  }
}
