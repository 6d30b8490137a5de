package io.flatbed.dist.places;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ImmutableMap;
import com.google.common.primitives.Bytes;
import io.flatbed.dist.support.FeedTest;
import io.flatbed.dist.support.Product;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Files to and from GnuPG. */
class PgpIT extends FeedTest {
  private static final String DECRYPTING =
      "files: {path: inbox/*, archive: archive/, decrypt: {key: ours.asc, passphrase: PASS, signed-by: [theirs.asc, rsa.asc]}}\nsource: csv"
          .replace("PASS", Gpg.PASSPHRASE);
  private static final String ENCRYPT =
      "encrypt: {to: theirs.asc, sign: ours.asc, passphrase: " + Gpg.PASSPHRASE + "}";
  private static final String SEAL = "--encrypt -r ours@example.com --sign -u theirs@example.com ";
  private static final byte[] ROWS = "n\n1\n".getBytes(UTF_8);

  private static Gpg gpg;

  @BeforeAll
  static void makeKeys(@TempDir Path home) throws IOException {
    gpg = new Gpg(home);
    for (String name : List.of("ours", "theirs", "stranger")) {
      gpg.run("--quick-generate-key " + name + "@example.com future-default");
    }
    gpg.run("--quick-generate-key rsa@example.com rsa2048 sign,encr");
    gpg.run("--cert-digest-algo SHA1 --quick-generate-key old@example.com rsa2048 sign,encr");
    gpg.run(
        "--faked-system-time 20200101T000000 --quick-generate-key expired@example.com"
            + " future-default default 1y");
  }

  @AfterAll
  static void endAgent() {
    if (gpg != null) {
      gpg.close();
    }
  }

  @BeforeEach
  void exportKeys() throws IOException {
    feed.put("ours.asc", gpg.run("--armor --export-secret-keys ours@example.com"));
    feed.put("theirs.asc", gpg.run("--armor --export theirs@example.com"));
    feed.put("rsa.asc", gpg.run("--export rsa@example.com"));
  }

  @Test
  void theSameRowsLoadOnceHoweverTheyAreSealed() throws IOException {
    feed.pipeline(DECRYPTING, "sinks: [{table: {name: t}}, {csv: \"out/${file.stem}.csv\"}]");
    feed.sql("create table t (n int)");
    byte[] first = gpg.run(SEAL, ROWS);
    feed.put("inbox/a.csv.pgp", first);
    feed.put("inbox/b.csv.asc", gpg.run(SEAL + "--armor --textmode", ROWS));
    feed.put("inbox/c.csv.gz.gpg", gpg.run(SEAL + "-z 0", gzip(ROWS)));
    feed.put(
        "inbox/d.csv",
        gpg.run(
            "--encrypt -R ours@example.com -r stranger@example.com --sign -u rsa@example.com"
                + " --compress-algo bzip2",
            ROWS));
    feed.put(
        "inbox/e.csv.asc",
        "\uFEFF"
            + new String(gpg.run(SEAL + "--armor", ROWS), UTF_8).replace("\n", "\r\n")
            + "\r\n");
    assertThat(feed.outcomes(0))
        .containsExactly("loaded", "duplicate", "duplicate", "duplicate", "duplicate");
    assertThat(feed.listing("out")).containsExactly("a.csv");
    assertThat(feed.bytes("archive/a.csv.pgp")).isEqualTo(first);
    assertThat(feed.litter()).isEmpty();
  }

  @Test
  void allElseIsRejectedBeforeAnyRowMoves() throws IOException {
    feed.pipeline(DECRYPTING, TO_FILE);
    byte[] whole =
        gpg.run(SEAL + "-z 0", ("m,n\n" + "1,2,secret\n".repeat(50_000)).getBytes(UTF_8));
    byte[] flipped = whole.clone();
    flipped[whole.length / 2] ^= 1;
    byte[] small = gpg.run(SEAL, ROWS);
    byte[] armoured = gpg.run(SEAL + "--armor", ROWS);
    Map<String, byte[]> files =
        ImmutableMap.<String, byte[]>builder()
            .put("plain not-encrypted", ROWS)
            .put("signed not-encrypted", gpg.run("--sign -u theirs@example.com", ROWS))
            .put("unsigned not-signed", gpg.run("--encrypt -r ours@example.com", ROWS))
            .put("stranger not-signed", gpg.run(SEAL.replace("theirs", "stranger"), ROWS))
            .put(
                "sha1 not-signed",
                gpg.run(SEAL.replace("theirs", "rsa") + "--digest-algo SHA1", ROWS))
            .put("misdirected other-key", gpg.run(SEAL.replace("ours", "stranger"), ROWS))
            .put("flipped broken-encryption", flipped)
            .put("cut broken-encryption", Arrays.copyOf(whole, whole.length - 30))
            .put(
                "unprotected broken-encryption",
                gpg.run(SEAL + "--rfc2440 --cipher-algo AES", ROWS))
            .put("two broken-encryption", Bytes.concat(small, small))
            .put("two-armoured broken-encryption", Bytes.concat(armoured, armoured))
            .put("armour-and-binary broken-encryption", Bytes.concat(armoured, small))
            .put("binary-and-armour broken-encryption", Bytes.concat(small, armoured))
            .put("binary-and-rows broken-encryption", Bytes.concat(small, ROWS))
            .put("nothing empty", gpg.run(SEAL))
            .buildOrThrow();
    files.forEach((name, content) -> feed.put("inbox/" + name, content));
    assertThat(
            feed.run(1).stream()
                .map(
                    result ->
                        result.json().get("file").asText().replaceFirst(".*/(\\S+) .*", "$1 ")
                            + String.join(",", result.problems())))
        .containsExactlyElementsOf(files.keySet());
    assertThat(feed.cli("preview", feed.folder.resolve("inbox/flipped broken-encryption")).all())
        .doesNotContain("secret");
    assertThat(feed.listing("out")).isEmpty();
    assertThat(feed.listing("rejects")).isEmpty();
    assertThat(feed.litter()).isEmpty();
  }

  /** GnuPG 2.3 and later write this packet. RNP 0.16 made the file, in chunks of 1 KiB. */
  @Test
  void ocbIsRead() throws IOException {
    Path fixtures = Product.REPOSITORY.resolve("dist/src/test/pgp");
    byte[] whole = Files.readAllBytes(fixtures.resolve("ocb.csv.pgp"));
    feed.pipeline(
        "files: {path: inbox/*, decrypt: " + fixtures.resolve("made-up-key.asc") + "}",
        "source: csv",
        TO_FILE);
    feed.put("inbox/whole.csv.pgp", whole);
    feed.put("inbox/cut.csv.pgp", Arrays.copyOf(whole, whole.length - 1));
    assertThat(feed.outcomes(1)).containsExactly("loaded", "rejected");
    assertThat(feed.text("out/whole.csv")).hasLineCount(1001);
  }

  @Test
  void aFileThatDecryptsPastTheLimitIsRejected() throws IOException {
    feed.pipeline(DECRYPTING, "limits: {unzipped-size: 1MiB}", TO_FILE);
    feed.put("inbox/a.csv.pgp", gpg.run(SEAL, "n\n".repeat(1_000_000).getBytes(UTF_8)));
    assertThat(feed.run(1).get(0).problems()).containsExactly("too-large");
  }

  @Test
  void anEncryptedFileWithoutDecryptIsNamedAsSuch() throws IOException {
    feed.pipeline(INBOX, TO_FILE);
    feed.put("inbox/a.csv.pgp", gpg.run(SEAL, ROWS));
    feed.put("inbox/b.csv.asc", gpg.run(SEAL + "--armor", ROWS));
    assertThat(feed.run(1))
        .hasSize(2)
        .allSatisfy(result -> assertThat(result.messages()).contains("PGP"));
  }

  @Test
  void ourOwnKeysFaultIsAFailureAndNotTheSenders() throws IOException {
    feed.put("inbox/a.csv.pgp", gpg.run(SEAL, ROWS));
    feed.put("expired.asc", gpg.run("--export expired@example.com"));
    Map.of(
            DECRYPTING.replace(Gpg.PASSPHRASE, "wrong-words") + "\n" + TO_FILE, "does not open it",
            DECRYPTING.replace("key: ours", "key: theirs") + "\n" + TO_FILE, "no private key",
            DECRYPTING.replace("rsa.asc", "feed.yaml") + "\n" + TO_FILE, "not a PGP key",
            DECRYPTING.replace("rsa.asc", "none.asc") + "\n" + TO_FILE, "is missing",
            DECRYPTING + "\nsinks: [{csv: {path: out/a.pgp, encrypt: expired.asc}}]", "has expired")
        .forEach(
            (pipeline, cause) -> {
              feed.pipeline(pipeline);
              for (String command : List.of("check", "run")) {
                assertThat(feed.cli(command).exits(3).all())
                    .contains(cause)
                    .doesNotContain("wrong-words", Gpg.PASSPHRASE);
              }
            });
    assertThat(feed.listing("out")).isEmpty();
  }

  @Test
  void aKeyThatIsTooOldIsNamedAndItsSenderIsNotBlamed() throws IOException {
    feed.put("old.asc", gpg.run("--export old@example.com"));
    feed.put("inbox/a.csv.pgp", gpg.run(SEAL.replace("theirs", "old"), ROWS));
    for (String pipeline :
        List.of(
            DECRYPTING.replace("rsa.asc", "old.asc") + "\n" + TO_FILE,
            "files: other/*\nsource: csv\nsinks: [{csv: {path: a.pgp, encrypt: old.asc}}]")) {
      feed.put("other/a.csv", ROWS);
      feed.pipeline(pipeline);
      for (String command : List.of("check", "run")) {
        assertThat(feed.cli(command).exits(3).all()).contains("old@example.com", "too weak");
      }
    }
  }

  @Test
  void anArmouredNameIsAnEncryptedOne() throws IOException {
    assertThat(feed.mistakes(INBOX, "sinks: [{csv: out/a.csv.asc}]"))
        .contains("would hold plain text");
    feed.pipeline(DECRYPTING, TO_FILE);
    feed.put("inbox/a.csv.asc", gpg.run(SEAL + "--armor", ROWS));
    feed.run(0);
    assertThat(feed.listing("out")).containsExactly("a.csv");
  }

  @Test
  void everySinksFilesAreEncryptedAndNeverClearBesideTheirTarget() throws IOException {
    feed.pipeline(
        INBOX,
        """
        sinks:
          - csv: {path: out/a.csv.gz.pgp, ENCRYPT}
          - split: {path: "out/${part}.asc", rows: 1, encrypt: rsa.asc}
          - excel: {path: out/a.xlsx.gpg, ENCRYPT}
          - csv: {path: out/named-plainly.csv, ENCRYPT}
        """
            .replace("ENCRYPT", ENCRYPT));
    assertThat(feed.cli("check").exits(0).all())
        .contains("encrypted to theirs@example.com", "signed by ours@example.com");
    feed.put("inbox/a.csv", "n\nsecret\n");
    List<String> clear = new ArrayList<>();
    Product.run(
            Map.of(),
            List.of("run", feed.pipelineFile().toString()),
            point ->
                feed.listing(".").stream()
                    .filter(name -> new String(feed.bytes(name), ISO_8859_1).contains("\nsecret"))
                    .forEach(clear::add))
        .exits(0);
    assertThat(clear).allMatch(name -> name.equals("inbox/a.csv") || name.contains("/scratch/"));
    assertThat(new GZIPInputStream(new ByteArrayInputStream(opened("out/a.csv.gz.pgp"))))
        .hasContent("n\nsecret\n");
    assertThat(feed.text("out/0001.asc")).startsWith("-----BEGIN PGP MESSAGE");
    assertThat(opened("out/0001.asc"))
        .isEqualTo(opened("out/named-plainly.csv"))
        .asString(UTF_8)
        .isEqualTo("n\nsecret\n");
    assertThat(opened("out/a.xlsx.gpg")).startsWith('P', 'K');
    gpg.run(
        "--decrypt --status-file " + feed.folder.resolve("status"), feed.bytes("out/a.csv.gz.pgp"));
    assertThat(feed.text("status")).containsPattern("GOODSIG \\w+ ours@example.com");
  }

  @Test
  void whatCannotBeEncryptedIsAMistake() {
    assertThat(feed.mistakes(INBOX, "sinks: [{csv: out/a.csv.pgp}]"))
        .contains("would hold plain text", "encrypt");
    assertThat(feed.mistakes(INBOX, "sinks: [{table: {name: t, " + ENCRYPT + "}}]"))
        .contains("no file to encrypt");
    assertThat(feed.mistakes(INBOX, "sinks: [{csv: {path: a.pgp, append: true, " + ENCRYPT + "}}]"))
        .contains("nothing can be appended");
    assertThat(feed.mistakes(INBOX, "rejects: {path: bad.csv.pgp}", TO_FILE))
        .contains("not encrypted");
    assertThat(
            feed.mistakes(
                "files: {path: inbox/*, decrypt: {key: ours.asc, signed-by: []}}",
                "source: csv",
                TO_FILE))
        .contains("names no key");
  }

  @Test
  void aDecryptedFileDoesNotLeaveClearUnderItsOwnName() throws IOException {
    feed.pipeline(DECRYPTING, "sinks: [{csv: \"out/${file.name}\"}]");
    feed.put("inbox/a.csv.pgp", gpg.run(SEAL, "År\n1\n".getBytes(UTF_8)));
    assertThat(feed.cli("run").exits(2).all()).contains("would hold plain text");
    assertThat(feed.listing("out")).isEmpty();
  }

  private byte[] opened(String name) throws IOException {
    return gpg.run("--decrypt", feed.bytes(name));
  }

  private static byte[] gzip(byte[] plain) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(packed)) {
      out.write(plain);
    }
    return packed.toByteArray();
  }
}
