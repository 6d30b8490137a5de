package io.flatbed.plugin.pgp;

import static java.util.Objects.requireNonNullElse;

import io.flatbed.api.Environment;
import io.flatbed.api.Inspectable;
import io.flatbed.api.Option;
import io.flatbed.api.Step;
import io.flatbed.api.option.Secret;
import io.flatbed.api.problem.FailedException;
import io.flatbed.api.problem.RejectedException;
import io.flatbed.api.store.Codec;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.bouncycastle.openpgp.PGPException;
import org.bouncycastle.openpgp.api.OpenPGPCertificate;
import org.bouncycastle.openpgp.api.OpenPGPKey;
import org.jspecify.annotations.Nullable;
import org.pgpainless.decryption_verification.ConsumerOptions;
import org.pgpainless.decryption_verification.DecryptionStream;
import org.pgpainless.decryption_verification.MessageMetadata;
import org.pgpainless.exception.MessageNotIntegrityProtectedException;
import org.pgpainless.exception.MissingDecryptionMethodException;
import org.pgpainless.exception.MissingPassphraseException;
import org.pgpainless.exception.UnacceptableAlgorithmException;
import org.pgpainless.exception.WrongPassphraseException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Decrypts inputs. The library lets plain, unsigned and strangely signed files through, so each is
 * asked after.
 */
@Step(
    name = Codec.Decryption.NAME,
    doc =
        "An option of files: each must be PGP-encrypted to a key, and is decrypted before it is"
            + " read.")
public record Decrypt(
    @Option(value = "The files of your private keys.", form = Option.Form.SHORTHAND) List<Path> key,
    @Option("The keys' passphrase.") @Nullable Secret passphrase,
    @Option("The files of the senders' public keys, one of which must have signed.")
        @Nullable List<Path> signedBy)
    implements Codec.Decryption, Inspectable {
  private static final Logger LOG = LoggerFactory.getLogger(Decrypt.class);
  private static final int BUFFER = 64 * 1024;

  public Decrypt {
    if (key.isEmpty()) {
      throw new IllegalArgumentException("give key, the file of your private key");
    }
    if (signedBy != null && signedBy.isEmpty()) {
      throw new IllegalArgumentException(
          "signed-by names no key; name one, or remove it to take files from anyone");
    }
  }

  @Override
  public void decrypt(InputStream encrypted, OutputStream clear) throws IOException {
    ConsumerOptions options = ConsumerOptions.get(KeyFiles.PGP).addVerificationCerts(senders());
    ownKeys().forEach(own -> options.addDecryptionKey(own, KeyFiles.opening(passphrase)));
    OneMessage file = new OneMessage(encrypted);
    DecryptionStream message =
        blamingTheFile(
            () -> KeyFiles.PGP.processMessage().onInputStream(file).withOptions(options));
    byte[] buffer = new byte[BUFFER];
    for (int count; (count = blamingTheFile(() -> message.readNBytes(buffer, 0, BUFFER))) > 0; ) {
      clear.write(buffer, 0, count);
    }
    MessageMetadata found =
        blamingTheFile(
            () -> {
              message.close();
              return message.getMetadata();
            });
    if (!found.isEncrypted()) {
      throw new RejectedException(
          "not-encrypted", "the file is not encrypted; encrypt it with PGP, and send it again");
    }

    if (file.isFollowed()) {
      throw new RejectedException(
          "broken-encryption",
          "more follows the end of the encrypted message; send one message in each file");
    }
    if (signedBy != null && !found.isVerifiedSigned()) {
      List<Long> signers =
          found.getRejectedSignatures().stream()
              .map(failure -> failure.getSignature().getKeyID())
              .toList();
      for (OpenPGPCertificate sender : senders()) {
        if (!KeyFiles.isSound(sender)
            && signers.stream()
                .anyMatch(id -> sender.getPGPPublicKeyRing().getPublicKey(id) != null)) {
          throw KeyFiles.unfit(sender, "sign");
        }
      }
      throw new RejectedException(
          "not-signed",
          !signers.isEmpty()
              ? "the signature by %016X is not a good one by an agreed key that is valid; sign with such a key, with SHA-256 or better"
                  .formatted(signers.get(0))
              : "the encrypted message is not signed; sign and encrypt it in one step, and send it"
                  + " again",
          "if the sender has a new key, or has extended it, put that in signed-by");
    }
  }

  @Override
  public List<String> inspect(Environment environment) {
    List<String> notes = new ArrayList<>();
    ownKeys()
        .forEach(own -> notes.add("files are decrypted with the key of " + KeyFiles.describe(own)));
    for (OpenPGPCertificate sender : senders()) {
      if (!KeyFiles.isSound(sender) || sender.getSigningKeys().isEmpty()) {
        throw KeyFiles.unfit(sender, "sign");
      }
      notes.add("files may be signed by " + KeyFiles.describe(sender));
    }
    if (signedBy == null) {
      notes.add("there is no signed-by, so anyone who has your public key can send a file");
    }
    return notes;
  }

  private List<OpenPGPKey> ownKeys() {
    return key.stream().flatMap(file -> KeyFiles.privateKeys(file, passphrase).stream()).toList();
  }

  private List<OpenPGPCertificate> senders() {
    return KeyFiles.publicKeys(requireNonNullElse(signedBy, List.of()));
  }

  private interface Reading<T> {
    T read() throws IOException, PGPException;
  }

  /** The library is written in Kotlin, which throws what it likes. */
  private static <T> T blamingTheFile(Reading<T> reading) {
    try {
      return reading.read();
    } catch (WrongPassphraseException | MissingPassphraseException e) {
      throw new FailedException(
          "the passphrase does not open the key that the file is for; check it", e);
    } catch (MissingDecryptionMethodException e) {
      throw new RejectedException(
          "other-key",
          "the file is encrypted to another key, or with a password; encrypt it to the agreed key",
          "or add that key to decrypt.key");
    } catch (MessageNotIntegrityProtectedException | UnacceptableAlgorithmException e) {
      throw new RejectedException(
          "broken-encryption",
          "the file is encrypted in an old way that is not safe; encrypt it with AES, and with"
              + " integrity protection");
    } catch (Exception e) {
      LOG.debug("cannot decrypt", e);
      throw new RejectedException(
          "broken-encryption",
          "the encrypted file is cut short, damaged, or not one PGP message; send it again, in"
              + " binary mode");
    }
  }
}
