package io.flatbed.bench;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * Jobs through SFTP and PGP. Flatbed also reads and writes every row, where its peer only copies.
 */
record PlaceJobs(Workbench bench) {
  private static final String GPG =
      "gpg --homedir gnupg --batch --quiet --pinentry-mode loopback --passphrase '' ";

  Job fetch() throws IOException, InterruptedException {
    int port = startSshd();
    return beside(
        bench.flatbed(connection(port) + Workbench.TO_FILE, Path.of("far:" + bench.people())),
        "sftp",
        sftp(port, "get " + bench.people() + " out/people.csv"));
  }

  Job send() throws IOException, InterruptedException {
    int port = startSshd();
    Path target = bench.folder().resolve("out/people.csv");
    return beside(
        bench.flatbed(connection(port) + "sinks: [{csv: 'far:" + target + "'}]", bench.people()),
        "sftp",
        sftp(port, "put -f " + bench.people() + " " + target));
  }

  /** The file is signed, and not compressed. */
  Job decrypt() throws IOException, InterruptedException {
    bench.shell("mkdir -m 700 gnupg && " + GPG + "--quick-generate-key bench future-default");
    bench.shell(GPG + "--export-secret-keys > key.pgp");
    bench.shell(GPG + "-z 0 --sign --encrypt -r bench -o sealed.csv.pgp " + bench.people());
    bench.shell("gpgconf --homedir gnupg --kill all");
    return beside(
        bench.flatbed(
            "files: {decrypt: {key: key.pgp, signed-by: key.pgp}}\nsinks: [{csv: out/people.csv}]",
            Path.of("sealed.csv.pgp")),
        "gpg",
        GPG
            + "-o out/people.csv --decrypt sealed.csv.pgp 2> said && gpgconf --homedir gnupg --kill"
            + " all");
  }

  private Job beside(Job.Step<Timing> flatbed, String peer, String command) {
    return bench.files(flatbed, List.of(Map.entry(peer, () -> bench.shell(command))), "");
  }

  private int startSshd() throws IOException, InterruptedException {
    int port;
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    bench.shell(
        "for key in host client; do [ -e $key ] || ssh-keygen -q -t ed25519 -N '' -f $key; done");
    bench.shell("[ $(id -u) != 0 ] || mkdir -p /run/sshd");
    Path folder = bench.folder();
    Files.writeString(
        folder.resolve("hosts"),
        "[127.0.0.1]:" + port + " " + Files.readString(folder.resolve("host.pub")));
    Path settings =
        Files.writeString(
            folder.resolve("sshd.conf"),
            """
            ListenAddress 127.0.0.1:%d
            HostKey %s/host
            AuthorizedKeysFile %s/client.pub
            StrictModes no
            PidFile none
            PasswordAuthentication no
            Subsystem sftp internal-sftp
            ForceCommand internal-sftp
            """
                .formatted(port, folder, folder));
    Process sshd = new ProcessBuilder("/usr/sbin/sshd", "-D", "-f", settings.toString()).start();
    Runtime.getRuntime().addShutdownHook(new Thread(sshd::destroy));
    return port;
  }

  private static String connection(int port) {
    return "connections: {far: {url: 'sftp://%s@127.0.0.1:%d', key: client, known-hosts: hosts}}\n"
        .formatted(System.getProperty("user.name"), port);
  }

  private static String sftp(int port, String command) {
    return "echo '%s' | sftp -q -b - -F none -i client -o UserKnownHostsFile=hosts -P %d 127.0.0.1"
        .formatted(command, port);
  }
}
