package io.flatbed.dist.places;

import com.google.common.base.Suppliers;
import com.google.common.collect.Lists;
import io.flatbed.dist.support.Ports;
import io.flatbed.dist.support.Product;
import io.flatbed.dist.support.Programs;
import io.flatbed.testkit.TestStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.function.Supplier;

/**
 * OpenSSH's server, with three host keys. It serves the local disk to the user who runs the tests.
 */
final class OpenSsh implements Server {
  static final String USER = System.getProperty("user.name");
  static final String PASSPHRASE = "open sesame 77";

  private static final Map<String, OpenSsh> BY_REFUSALS = new HashMap<>();

  final Path keys = Files.createTempDirectory(Product.HOME.getParent(), "sshd");
  private final int port = Ports.free();
  private final Supplier<String> hostKey = Suppliers.memoize(() -> fingerprint("host-ed25519"));

  private OpenSsh(String refused) throws IOException {
    String sshd = Programs.onPath("sshd", "install the openssh-server package");
    for (String type : List.of("ed25519", "ecdsa", "rsa")) {
      keygen("-t", type, "-b", type.equals("rsa") ? "2048" : "256", "-N", "", "-f", "host-" + type);
    }
    keygen("-t", "ed25519", "-N", "", "-f", "client");
    keygen("-t", "rsa", "-b", "2048", "-a", "2", "-N", PASSPHRASE, "-f", "locked");
    keygen("-t", "rsa", "-b", "2048", "-m", "PKCS8", "-N", PASSPHRASE, "-f", "pkcs8");
    Files.writeString(
        keys.resolve("authorized"), publicKey("client") + publicKey("locked") + publicKey("pkcs8"));
    Path settings =
        Files.writeString(
            keys.resolve("sshd.conf"),
            """
            ListenAddress 127.0.0.1:%d
            HostKey KEYS/host-ed25519
            HostKey KEYS/host-ecdsa
            HostKey KEYS/host-rsa
            AuthorizedKeysFile KEYS/authorized
            StrictModes no
            PidFile none
            PasswordAuthentication no
            KbdInteractiveAuthentication no
            Subsystem sftp internal-sftp
            ForceCommand internal-sftp %s
            """
                .formatted(port, refused.isEmpty() ? "" : "-P " + refused)
                .replace("KEYS", keys.toString()));
    if (Programs.AS_ROOT) {
      Files.createDirectories(Path.of("/run/sshd"));
    }
    Programs.serve(new ProcessBuilder(sshd, "-D", "-f", settings.toString()), port);
  }

  /** One that refuses some requests, named as sftp-server names them. */
  static synchronized OpenSsh refusing(String requests) throws IOException {
    if (!BY_REFUSALS.containsKey(requests)) {
      BY_REFUSALS.put(requests, new OpenSsh(requests));
    }
    return BY_REFUSALS.get(requests);
  }

  static OpenSsh plain() throws IOException {
    return refusing("");
  }

  @Override
  public int port() {
    return port;
  }

  String publicKey(String name) throws IOException {
    return Files.readString(keys.resolve(name + ".pub"));
  }

  String fingerprint(String name) {
    return keygen("-l", "-f", name).replaceFirst("(?s).*(SHA256:\\S+).*", "$1");
  }

  /** A connection named far that trusts the server, with further options. */
  String connection(int atPort, String options) {
    return "connections: {far: {url: \"sftp://%s@127.0.0.1:%d\", key: %s, host-key: \"%s\", %s}}\n"
        .formatted(USER, atPort, keys.resolve("client"), hostKey.get(), options);
  }

  @Override
  public TestStore emptyStore(Path local, int atPort) {
    TestStore disk = TestStore.in(local);
    return new TestStore() {
      @Override
      public String connections() {
        return connection(atPort, "");
      }

      @Override
      public String root() {
        return "far:" + local;
      }

      @Override
      public void put(String name, byte[] content) throws IOException {
        disk.put(name, content);
      }

      @Override
      public void delete(String name) throws IOException {
        disk.delete(name);
      }

      @Override
      public SortedMap<String, String> files() throws IOException {
        return disk.files();
      }
    };
  }

  String keygen(String... arguments) {
    return Product.await(
            new ProcessBuilder(Lists.asList("ssh-keygen", "-q", arguments))
                .directory(keys.toFile()))
        .exits(0)
        .out();
  }
}
