package io.flatbed.console.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import at.favre.lib.crypto.bcrypt.BCrypt;
import com.google.common.hash.Hashing;
import io.flatbed.api.option.Secret;
import io.flatbed.api.problem.PipelineException;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.text.Normalizer;
import java.util.HexFormat;
import java.util.Optional;

/** Makes and checks passwords and tokens, of which only hashes are ever stored. */
public final class Credentials {
  private static final int COST = 12;
  private static final int FEWEST_CHARACTERS = 12;

  /** Bcrypt reads no more. */
  private static final int MOST_BYTES = 71;

  private static final SecureRandom RANDOM = new SecureRandom();

  private Credentials() {}

  public static String hashOfPassword(String password) {
    if (password.length() < FEWEST_CHARACTERS || bytesOf(password).length > MOST_BYTES) {
      throw new PipelineException(
          "a password has from "
              + FEWEST_CHARACTERS
              + " characters to "
              + MOST_BYTES
              + " bytes; choose another");
    }
    return new String(BCrypt.withDefaults().hash(COST, bytesOf(password)), UTF_8);
  }

  /** With no hash it takes as long, so that the time does not tell which users there are. */
  static boolean isPassword(String password, Optional<Secret> hash) {
    byte[] bytes = bytesOf(password);
    if (hash.isEmpty() || bytes.length > MOST_BYTES) {
      BCrypt.withDefaults().hash(COST, new byte[1]);
      return false;
    }
    return BCrypt.verifyer().verify(bytes, hash.get().reveal().getBytes(UTF_8)).verified;
  }

  /** 256 random bits. */
  public static String newToken() {
    byte[] bytes = new byte[32];
    RANDOM.nextBytes(bytes);
    return HexFormat.of().formatHex(bytes);
  }

  /** A token cannot be guessed, and so needs no slow hash. */
  public static String hashOfToken(String token) {
    return "sha256:" + Hashing.sha256().hashString(token, UTF_8);
  }

  /** It takes as long wherever they differ. */
  public static boolean areSame(String one, String other) {
    return MessageDigest.isEqual(one.getBytes(UTF_8), other.getBytes(UTF_8));
  }

  /** Keyboards differ in how they compose an accent. */
  private static byte[] bytesOf(String password) {
    return Normalizer.normalize(password, Normalizer.Form.NFC).getBytes(UTF_8);
  }
}
