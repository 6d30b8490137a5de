package io.flatbed.plugin.pgp;

import io.flatbed.api.option.Secret;
import io.flatbed.api.problem.FailedException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Date;
import java.util.HexFormat;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Optional;
import org.bouncycastle.openpgp.api.OpenPGPCertificate;
import org.bouncycastle.openpgp.api.OpenPGPKey;
import org.jspecify.annotations.Nullable;
import org.pgpainless.PGPainless;
import org.pgpainless.key.protection.SecretKeyRingProtector;
import org.pgpainless.util.Passphrase;

/**
 * Reads keys from their files, each time, so that a new one needs no restart. What is wrong with
 * one is no fault of a delivery.
 */
final class KeyFiles {
  static final PGPainless PGP = PGPainless.getInstance();

  private KeyFiles() {}

  static List<OpenPGPCertificate> publicKeys(List<Path> files) {
    return files.stream().flatMap(file -> read(file).stream()).toList();
  }

  /** Those that the passphrase opens. */
  static List<OpenPGPKey> privateKeys(Path file, @Nullable Secret passphrase) {
    List<OpenPGPKey> keys =
        read(file).stream()
            .filter(OpenPGPKey.class::isInstance)
            .map(OpenPGPKey.class::cast)
            .toList();
    if (keys.isEmpty()) {
      throw new FailedException(
          file + " holds no private key; write it with gpg --export-secret-keys");
    }
    char[] given = passphrase == null ? new char[0] : passphrase.reveal().toCharArray();
    for (OpenPGPKey key : keys) {
      if (key.getSecretKeys().values().stream()
          .noneMatch(
              part ->
                  !part.getPGPSecretKey().isPrivateKeyEmpty()
                      && (!part.isLocked() || part.isPassphraseCorrect(given)))) {
        throw new FailedException(
            "the key "
                + file
                + " is locked; "
                + (passphrase == null ? "give its passphrase" : "the passphrase does not open it"));
      }
    }
    return keys;
  }

  static SecretKeyRingProtector opening(@Nullable Secret passphrase) {
    return passphrase == null
        ? SecretKeyRingProtector.unprotectedKeys()
        : SecretKeyRingProtector.unlockAnyKeyWith(Passphrase.fromPassword(passphrase.reveal()));
  }

  /** Its owner, its fingerprint and when it runs out. */
  static String describe(OpenPGPCertificate key) {
    return "%s (%s%s)"
        .formatted(
            key.getAllUserIds().stream()
                .findFirst()
                .map(OpenPGPCertificate.OpenPGPUserId::getUserId)
                .orElse("no name"),
            HexFormat.of().withUpperCase().formatHex(key.getFingerprint()),
            end(key).map(day -> ", until " + LocalDate.ofInstant(day, ZoneOffset.UTC)).orElse(""));
  }

  /** Whether the library accepts any of the signatures that make it a key. */
  static boolean isSound(OpenPGPCertificate key) {
    try {
      PGP.inspect(key).getPrimaryKeyExpirationDate();
      return true;
    } catch (NoSuchElementException none) {
      return false;
    }
  }

  static FailedException unfit(OpenPGPCertificate key, String use) {
    String why =
        key.getPGPPublicKeyRing().getPublicKey().hasRevocation()
            ? "it is revoked"
            : !isSound(key)
                ? "it is too weak, being DSA, RSA of under 2048 bits, or self-signed with SHA-1"
                : end(key).filter(Instant.now()::isAfter).isPresent()
                    ? "it has expired"
                    : "it has no valid subkey for that";
    return new FailedException(
        "the key of " + describe(key) + " cannot " + use + ": " + why + "; get a new one");
  }

  private static Optional<Instant> end(OpenPGPCertificate key) {
    return isSound(key)
        ? Optional.ofNullable(PGP.inspect(key).getPrimaryKeyExpirationDate()).map(Date::toInstant)
        : Optional.empty();
  }

  private static List<OpenPGPCertificate> read(Path file) {
    if (!Files.isReadable(file)) {
      throw new FailedException(
          "the key " + file + " is missing, or may not be read; put it there");
    }
    try (InputStream in = Files.newInputStream(file)) {
      List<OpenPGPCertificate> keys = PGP.readKey().parseKeysOrCertificates(in);
      if (keys.isEmpty()) {
        throw new IOException("no keys");
      }
      return keys;
    } catch (IOException | RuntimeException e) {
      throw new FailedException(
          file + " is not a PGP key; write it with gpg --armor --export, or --export-secret-keys",
          e);
    }
  }
}
