package io.flatbed.dist.support;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.Base64;
import java.util.List;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocketFactory;

/** Puts TLS or STARTTLS, with a certificate made for the test, before a plain SMTP server. */
public final class TlsFront {
  private static final String PASSWORD = "changeit";

  private final SSLSocketFactory sockets;
  private final Path certificate;

  /** The names are the certificate's, such as {@code ip:127.0.0.1}. */
  public TlsFront(Path folder, String names) throws IOException, GeneralSecurityException {
    Path store = folder.resolve("server.p12");
    String keytool = Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
    Product.await(
            new ProcessBuilder(
                keytool,
                "-genkeypair",
                "-keyalg",
                "EC",
                "-alias",
                "server",
                "-dname",
                "CN=test",
                "-ext",
                "san=" + names,
                "-keystore",
                store.toString(),
                "-storepass",
                PASSWORD))
        .exits(0);
    KeyStore keys = KeyStore.getInstance(store.toFile(), PASSWORD.toCharArray());
    certificate =
        Files.writeString(
            folder.resolve("server.pem"),
            "-----BEGIN CERTIFICATE-----\n"
                + Base64.getMimeEncoder().encodeToString(keys.getCertificate("server").getEncoded())
                + "\n-----END CERTIFICATE-----\n");
    KeyManagerFactory managers =
        KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
    managers.init(keys, PASSWORD.toCharArray());
    SSLContext tls = SSLContext.getInstance("TLS");
    tls.init(managers.getKeyManagers(), null, null);
    sockets = tls.getSocketFactory();
  }

  public Path certificate() {
    return certificate;
  }

  public Relay before(Mailbox mailbox, boolean startTls) throws IOException {
    return new Relay(
        client -> {
          try (Socket server = new Socket(InetAddress.getLoopbackAddress(), mailbox.port())) {
            if (startTls) {
              skipLine(server);
              for (String reply : List.of("220 test\r\n", "250-test\r\n250 STARTTLS\r\n")) {
                client.getOutputStream().write(reply.getBytes(US_ASCII));
                skipLine(client);
              }
              client.getOutputStream().write("220 go on\r\n".getBytes(US_ASCII));
            }
            Socket secure = sockets.createSocket(client, null, true);
            Relay.start(() -> server.getInputStream().transferTo(secure.getOutputStream()));
            secure.getInputStream().transferTo(server.getOutputStream());
          }
        });
  }

  private static void skipLine(Socket socket) throws IOException {
    int read;
    do {
      read = socket.getInputStream().read();
    } while (read >= 0 && read != '\n');
  }
}
