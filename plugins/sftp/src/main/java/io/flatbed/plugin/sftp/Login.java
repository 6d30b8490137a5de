package io.flatbed.plugin.sftp;

import io.flatbed.api.option.Secret;
import io.flatbed.api.problem.FailedException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.sshd.client.SshClient;
import org.apache.sshd.client.config.hosts.HostConfigEntryResolver;
import org.apache.sshd.client.session.ClientSession;
import org.apache.sshd.common.NamedResource;
import org.apache.sshd.common.SshConstants;
import org.apache.sshd.common.SshException;
import org.apache.sshd.common.config.keys.FilePasswordProvider;
import org.apache.sshd.common.config.keys.loader.KeyPairResourceParser;
import org.apache.sshd.common.keyprovider.KeyIdentityProvider;
import org.apache.sshd.common.util.security.SecurityUtils;
import org.apache.sshd.core.CoreModuleProperties;
import org.apache.sshd.putty.PuttyKeyUtils;
import org.apache.sshd.sftp.SftpModuleProperties;
import org.apache.sshd.sftp.client.SftpClientFactory;
import org.apache.sshd.sftp.client.impl.AbstractSftpClient;

/** Connects with the pipeline's options, and nothing from the user's own SSH settings. */
final class Login {
  static {
    // Bouncy Castle is this plugin's own copy, and must not be offered to the whole process.
    System.setProperty("org.apache.sshd.security.provider.BC.useNamed", "false");
  }

  private final Sftp options;

  Login(Sftp options) {
    this.options = options;
  }

  SftpSession open() throws IOException {
    HostKeys hostKeys = new HostKeys(options);
    Collection<KeyPair> keys = options.key() == null ? List.of() : keys(options.key());
    for (String kind : hostKeys.kindsToTry()) {
      AtomicBoolean isStranger = new AtomicBoolean();
      SshClient client = client(kind);
      client.setServerKeyVerifier(
          (session, address, key) -> {
            isStranger.set(!hostKeys.accept(key));
            return !isStranger.get();
          });
      try {
        return logIn(client, keys);
      } catch (IOException | RuntimeException e) {
        client.stop();
        if (!isStranger.get()) {
          throw explained(e);
        }
      }
    }
    throw hostKeys.refusal();
  }

  private SftpSession logIn(SshClient client, Collection<KeyPair> keys) throws IOException {
    client.start();
    Account account = options.url();
    ClientSession session =
        client
            .connect(account.user(), account.hostName(), account.port())
            .verify(options.timeout())
            .getSession();
    keys.forEach(session::addPublicKeyIdentity);
    if (options.password() != null) {
      session.addPasswordIdentity(options.password().reveal());
    }
    session.auth().verify(options.timeout());
    return new SftpSession(
        client, (AbstractSftpClient) SftpClientFactory.instance().createSftpClient(session));
  }

  private SshClient client(String kindOfHostKey) {
    SshClient client = SshClient.setUpDefaultClient();
    client.setHostConfigEntryResolver(HostConfigEntryResolver.EMPTY);
    client.setKeyIdentityProvider(KeyIdentityProvider.EMPTY_KEYS_PROVIDER);
    // The same list serves the user's key, so it is put in order and not cut.
    client.setSignatureFactories(
        first(
            client.getSignatureFactories(),
            name -> name.contains(kindOfHostKey) && !name.contains("@")));
    // The processor has instructions for it.
    client.setCipherFactories(first(client.getCipherFactories(), name -> name.contains("-gcm")));
    Stream.of(
            CoreModuleProperties.IDLE_TIMEOUT,
            CoreModuleProperties.AUTH_TIMEOUT,
            CoreModuleProperties.IO_CONNECT_TIMEOUT,
            CoreModuleProperties.NIO2_MIN_WRITE_TIMEOUT,
            CoreModuleProperties.WINDOW_TIMEOUT,
            SftpModuleProperties.SFTP_CHANNEL_OPEN_TIMEOUT)
        .forEach(timeout -> timeout.set(client, options.timeout()));
    CoreModuleProperties.NIO_WORKERS.set(client, 1);
    CoreModuleProperties.TCP_NODELAY.set(client, true);
    return client;
  }

  private static <T extends NamedResource> List<T> first(List<T> all, Predicate<String> wanted) {
    return all.stream().sorted(Comparator.comparing(one -> !wanted.test(one.getName()))).toList();
  }

  /** A login that is refused is not tried again, which could lock the account. */
  private IOException explained(Exception error) {
    int reason = error instanceof SshException ssh ? ssh.getDisconnectCode() : 0;
    if (reason == SshConstants.SSH2_DISCONNECT_NO_MORE_AUTH_METHODS_AVAILABLE) {
      throw new FailedException(
          options.url() + " refuses the login; check the user, and the key or password", error);
    } else if (reason == SshConstants.SSH2_DISCONNECT_KEY_EXCHANGE_FAILED) {
      throw new FailedException(
          options.url()
              + " has no safe cipher or key in common with Flatbed; ask its owner to update it",
          error);
    }
    return SftpSession.passing(error);
  }

  private Collection<KeyPair> keys(Path file) {
    if (!Files.isReadable(file)) {
      throw new FailedException(
          "the key " + file + " is missing, or may not be read; put it there");
    }
    Secret passphrase = options.passphrase();
    try {
      Collection<KeyPair> keys =
          KeyPairResourceParser.aggregate(
                  SecurityUtils.getKeyPairResourceParser(), PuttyKeyUtils.DEFAULT_INSTANCE)
              .loadKeyPairs(
                  null,
                  file,
                  passphrase == null
                      ? FilePasswordProvider.EMPTY
                      : FilePasswordProvider.of(passphrase.reveal()));
      if (keys == null || keys.isEmpty()) {
        throw new FailedException(
            file + " holds no private key; give the file that does not end in .pub");
      }
      return keys;
    } catch (IOException | GeneralSecurityException | IllegalArgumentException e) {
      throw new FailedException(
          "the key "
              + file
              + " cannot be opened; "
              + (passphrase == null
                  ? "if it is locked, give its passphrase"
                  : "check its passphrase"));
    }
  }
}
