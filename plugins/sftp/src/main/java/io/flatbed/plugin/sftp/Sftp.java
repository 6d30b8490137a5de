package io.flatbed.plugin.sftp;

import io.flatbed.api.Option;
import io.flatbed.api.Step;
import io.flatbed.api.option.Secret;
import io.flatbed.api.store.RemoteStore;
import io.flatbed.api.store.Store;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The options of a connection to an SFTP server. */
@Step(name = "sftp", doc = "Files on an SFTP server.")
public record Sftp(
    @Option("Who logs in, and where: sftp://user@host:22.") Account url,
    @Option("The file of a private key, in OpenSSH's, PEM or PuTTY's form.") @Nullable Path key,
    @Option("The key's passphrase.") @Nullable Secret passphrase,
    @Option("The password, in place of a key or beside it.") @Nullable Secret password,
    @Option("A file of trusted host keys, in OpenSSH's form.") @Nullable Path knownHosts,
    @Option("The fingerprints of trusted host keys, as SHA256:...") List<String> hostKey,
    @Option(
            value = "Whether an output arrives under a temporary name, or under its own.",
            byDefault = "rename")
        Arrival upload,
    @Option(value = "The longest wait for an answer.", byDefault = "60s") Duration timeout)
    implements Store.Connector {

  /** How an output gets its name. */
  public enum Arrival {
    RENAME,
    DIRECT
  }

  public Sftp {
    if (key == null && password == null) {
      throw new IllegalArgumentException("give a key or a password to log in with");
    }
    if (!hostKey.stream().allMatch(print -> print.matches("SHA256:[A-Za-z0-9+/]{43}=?"))) {
      throw new IllegalArgumentException(
          "host-key takes a fingerprint such as ssh-keygen -l prints: SHA256: and 43 characters");
    }
    if (timeout.isZero()) {
      throw new IllegalArgumentException("timeout must be more than 0");
    }
  }

  @Override
  public String address() {
    return url.toString();
  }

  @Override
  public RemoteStore connect() throws IOException {
    SftpSession session = new Login(this).open();
    return new SftpStore(
        session,
        upload == Arrival.RENAME ? new RenamedUploads(session) : new DirectUploads(session));
  }
}
