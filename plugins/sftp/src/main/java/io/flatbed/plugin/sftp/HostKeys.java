package io.flatbed.plugin.sftp;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.flatbed.api.problem.FailedException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.PublicKey;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import org.apache.sshd.client.config.hosts.KnownHostEntry;
import org.apache.sshd.common.config.keys.KeyUtils;
import org.apache.sshd.common.config.keys.PublicKeyEntryResolver;

/** The keys by which one server is known. No other is ever accepted. */
final class HostKeys {
  private static final String REVOKED = "revoked";
  private static final List<String> KINDS = List.of("ssh-ed25519", "ecdsa-", "rsa");

  private final Sftp options;
  private final Set<String> trusted = new HashSet<>();
  private final Set<String> revoked = new HashSet<>();
  private final List<String> listedTypes = new ArrayList<>();
  private final Set<String> refused = new ConcurrentSkipListSet<>();

  HostKeys(Sftp options) {
    this.options = options;
    options.hostKey().forEach(print -> trusted.add(print.replace("=", "")));
    if (options.knownHosts() != null) {
      read(options.knownHosts());
    }
  }

  /**
   * The kinds of key to ask the server for, one in each try. It shows one key, and a fingerprint
   * does not say which.
   */
  List<String> kindsToTry() {
    List<String> listed =
        KINDS.stream()
            .filter(kind -> listedTypes.stream().anyMatch(type -> type.contains(kind)))
            .toList();
    return !options.hostKey().isEmpty() ? KINDS : listed.isEmpty() ? KINDS.subList(0, 1) : listed;
  }

  boolean accept(PublicKey key) {
    String print = KeyUtils.getFingerPrint(key);
    boolean isTrusted = trusted.contains(print) && !revoked.contains(print);
    if (!isTrusted) {
      refused.add(print + " (" + KeyUtils.getKeyType(key) + ")");
    }
    return isTrusted;
  }

  FailedException refusal() {
    return new FailedException(
        "%s shows the host key %s, %s; ask its owner whether that is right, and only then put it in host-key or known-hosts"
            .formatted(
                options.url(),
                String.join(" and ", refused),
                trusted.isEmpty() ? "which is unknown" : "and not the one that is trusted"));
  }

  private void read(Path file) {
    try {
      for (String line : Files.readAllLines(file, ISO_8859_1)) {
        KnownHostEntry entry = KnownHostEntry.parseKnownHostEntry(line);
        if (entry != null
            && (REVOKED.equals(entry.getMarker())
                || entry.isHostMatch(options.url().hostName(), options.url().port()))) {
          add(entry);
        }
      }
    } catch (NoSuchFileException none) {
      // Then no key is known, and the refusal shows the one to put there.
    } catch (IOException | GeneralSecurityException | IllegalArgumentException e) {
      throw new FailedException(
          file + " cannot be read as known hosts; write it as ssh-keyscan does", e);
    }
  }

  private void add(KnownHostEntry entry) throws IOException, GeneralSecurityException {
    PublicKey key = entry.getKeyEntry().resolvePublicKey(null, PublicKeyEntryResolver.IGNORING);
    if (key != null && REVOKED.equals(entry.getMarker())) {
      revoked.add(KeyUtils.getFingerPrint(key));
    } else if (key != null && entry.getMarker() == null) {
      trusted.add(KeyUtils.getFingerPrint(key));
      listedTypes.add(entry.getKeyEntry().getKeyType());
    }
  }
}
