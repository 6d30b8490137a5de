package io.flatbed.plugin.pgp;

import io.flatbed.api.Environment;
import io.flatbed.api.Inspectable;
import io.flatbed.api.Option;
import io.flatbed.api.Step;
import io.flatbed.api.option.Secret;
import io.flatbed.api.problem.FailedException;
import io.flatbed.api.store.Codec;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.NoSuchElementException;
import java.util.stream.Stream;
import org.bouncycastle.openpgp.PGPException;
import org.bouncycastle.openpgp.api.OpenPGPCertificate;
import org.bouncycastle.openpgp.api.OpenPGPKey;
import org.jspecify.annotations.Nullable;
import org.pgpainless.algorithm.CompressionAlgorithm;
import org.pgpainless.encryption_signing.EncryptionOptions;
import org.pgpainless.encryption_signing.ProducerOptions;
import org.pgpainless.encryption_signing.SigningOptions;
import org.pgpainless.exception.KeyException;

/** Encrypts outputs. */
@Step(
    name = Codec.Encryption.NAME,
    doc =
        "An option of any sink of files: they are PGP-encrypted, and armoured if their name ends in"
            + " .asc.")
public record Encrypt(
    @Option(value = "The files of the receivers' public keys.", form = Option.Form.SHORTHAND)
        List<Path> to,
    @Option("The file of your private key, to sign with.") @Nullable Path sign,
    @Option("That key's passphrase.") @Nullable Secret passphrase)
    implements Codec.Encryption, Inspectable {
  private static final int BUFFER = 64 * 1024;

  public Encrypt {
    if (to.isEmpty()) {
      throw new IllegalArgumentException("give to, the file of the receiver's public key");
    }
  }

  /** The file's name says whether it is compressed, and the engine has seen to that. */
  @Override
  public void encrypt(InputStream clear, OutputStream encrypted, String name) throws IOException {
    try (OutputStream message =
        KeyFiles.PGP
            .generateMessage()
            .onOutputStream(encrypted)
            .withOptions(
                options()
                    .setAsciiArmor(name.toLowerCase(Locale.ROOT).endsWith(".asc"))
                    .setHideArmorHeaders(true)
                    .overrideCompressionAlgorithm(CompressionAlgorithm.UNCOMPRESSED))) {
      byte[] buffer = new byte[BUFFER];
      for (int count; (count = clear.read(buffer)) >= 0; ) {
        message.write(buffer, 0, count);
      }
    } catch (PGPException e) {
      throw new FailedException(
          "cannot sign or encrypt "
              + name
              + "; export the signing key whole, with gpg --export-secret-keys",
          e);
    }
  }

  @Override
  public List<String> inspect(Environment environment) throws IOException {
    encrypt(InputStream.nullInputStream(), OutputStream.nullOutputStream(), "a trial");
    return Stream.concat(
            KeyFiles.publicKeys(to).stream()
                .map(key -> "outputs are encrypted to " + KeyFiles.describe(key)),
            signers().stream().map(key -> "outputs are signed by " + KeyFiles.describe(key)))
        .toList();
  }

  private ProducerOptions options() throws PGPException {
    EncryptionOptions receivers = EncryptionOptions.get(KeyFiles.PGP);
    for (OpenPGPCertificate key : KeyFiles.publicKeys(to)) {
      try {
        receivers.addRecipient(key);
      } catch (KeyException | NoSuchElementException e) {
        throw KeyFiles.unfit(key, "be encrypted to");
      }
    }
    SigningOptions signing = SigningOptions.get(KeyFiles.PGP);
    for (OpenPGPKey key : signers()) {
      try {
        signing.addSignature(KeyFiles.opening(passphrase), key);
      } catch (KeyException | NoSuchElementException e) {
        throw KeyFiles.unfit(key, "sign");
      }
    }
    return sign == null
        ? ProducerOptions.encrypt(receivers)
        : ProducerOptions.signAndEncrypt(receivers, signing);
  }

  private List<OpenPGPKey> signers() {
    return sign == null ? List.of() : KeyFiles.privateKeys(sign, passphrase);
  }
}
