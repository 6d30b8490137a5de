package io.flatbed.dist.reading;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ImmutableMap;
import com.google.common.primitives.Bytes;
import io.flatbed.dist.support.FeedTest;
import io.flatbed.testkit.Xlsx;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.zip.CRC32;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.archivers.sevenz.SevenZArchiveEntry;
import org.apache.commons.compress.archivers.sevenz.SevenZOutputFile;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;
import org.apache.commons.compress.archivers.zip.ZipMethod;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ArchivesIT extends FeedTest {
  private static final String ROWS =
      IntStream.range(0, 20_000).mapToObj(n -> n + "\n").collect(joining("", "n\n", ""));
  private static final Map<String, String> WITH_LITTER =
      new TreeMap<>(
          Map.of(
              "in/a.csv",
              ROWS,
              "__MACOSX/in/._a.csv",
              "",
              "in/Thumbs.db",
              "x",
              "in/desktop.ini",
              "x",
              "in/z/.DS_Store",
              "x"));

  @BeforeEach
  void pipeline() {
    feed.pipeline(INBOX, TO_FILE, "rejects: {allow: all}");
  }

  private byte[] packed(String name, Map<String, String> entries) throws IOException {
    byte[] content = name.contains(".tar") ? tar(entries) : ROWS.getBytes(UTF_8);
    return switch (name.substring(name.lastIndexOf('.'))) {
      case ".zip" -> Xlsx.zip(entries);
      case ".ZIP" -> deflate64(content);
      case ".7z" -> sevenZ(entries);
      // In two members, as pigz and pbzip2 write them.
      default ->
          Bytes.concat(
              member(name, Arrays.copyOf(content, 1000)),
              member(name, Arrays.copyOfRange(content, 1000, content.length)));
    };
  }

  private static byte[] member(String name, byte[] content) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out =
        name.endsWith(".gz")
            ? new GZIPOutputStream(bytes)
            : new BZip2CompressorOutputStream(bytes)) {
      out.write(content);
    }
    return bytes.toByteArray();
  }

  private static byte[] tar(Map<String, String> entries) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (TarArchiveOutputStream tar = new TarArchiveOutputStream(bytes)) {
      for (Map.Entry<String, String> file : entries.entrySet()) {
        TarArchiveEntry entry = new TarArchiveEntry("./" + file.getKey());
        entry.setSize(file.getValue().length());
        tar.putArchiveEntry(entry);
        tar.write(file.getValue().getBytes(UTF_8));
        tar.closeArchiveEntry();
      }
    }
    return bytes.toByteArray();
  }

  private byte[] sevenZ(Map<String, String> entries) throws IOException {
    try (SevenZOutputFile archive = new SevenZOutputFile(feed.folder.resolve("made").toFile())) {
      for (Map.Entry<String, String> file : entries.entrySet()) {
        SevenZArchiveEntry entry = new SevenZArchiveEntry();
        entry.setName(file.getKey());
        archive.putArchiveEntry(entry);
        archive.write(file.getValue().getBytes(UTF_8));
        archive.closeArchiveEntry();
      }
    }
    return feed.bytes("made");
  }

  /** Without matches, Deflate and Deflate64 are the same bytes. */
  private static byte[] deflate64(byte[] content) throws IOException {
    Deflater literals = new Deflater(Deflater.DEFAULT_COMPRESSION, true);
    literals.setStrategy(Deflater.HUFFMAN_ONLY);
    ByteArrayOutputStream raw = new ByteArrayOutputStream();
    try (OutputStream out = new DeflaterOutputStream(raw, literals)) {
      out.write(content);
    }
    CRC32 checksum = new CRC32();
    checksum.update(content);
    ZipArchiveEntry entry = new ZipArchiveEntry("a.csv");
    entry.setMethod(ZipMethod.ENHANCED_DEFLATED.getCode());
    entry.setSize(content.length);
    entry.setCompressedSize(raw.size());
    entry.setCrc(checksum.getValue());
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipArchiveOutputStream zip = new ZipArchiveOutputStream(bytes)) {
      zip.addRawArchiveEntry(entry, new ByteArrayInputStream(raw.toByteArray()));
    }
    return bytes.toByteArray();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"a.csv.gz", "a.csv.bz2", "a.tar.gz", "a.tar.bz2", "a.zip", "a.ZIP", "a.7z"})
  void anArchiveOpensByItselfUnlessItIsCutOrDamaged(String name) throws IOException {
    byte[] whole = packed(name, WITH_LITTER);
    byte[] damaged = whole.clone();
    damaged[whole.length / 2] ^= 1;
    for (byte[] bad :
        List.of(
            Arrays.copyOf(whole, 5),
            Arrays.copyOf(whole, whole.length / 2),
            Arrays.copyOf(whole, whole.length - 3),
            damaged)) {
      feed.put("inbox/" + name, bad);
      assertThat(feed.outcomes(1)).containsExactly("rejected");
    }
    assertThat(feed.listing("out")).isEmpty();

    feed.put("inbox/" + name, whole);
    feed.run(0);
    assertThat(feed.text("out/a.csv")).isEqualTo(ROWS);
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.gz", "a.bz2"})
  void aLaterMemberThatIsCutAnywhereLoadsNothing(String name) throws IOException {
    byte[] second = member(name, "2\n3\n".getBytes(UTF_8));
    for (int length = 1; length < second.length; length++) {
      feed.put(
          "inbox/" + name,
          Bytes.concat(member(name, "n\n1\n".getBytes(UTF_8)), Arrays.copyOf(second, length)));
      assertThat(feed.run(1).get(0).problems()).containsExactly("broken-archive");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.zip", "a.tar.gz", "a.7z"})
  void theFilesOfAnArchiveAreOneDeliveryInTheOrderOfTheirNames(String name) throws IOException {
    feed.put(
        "inbox/" + name,
        packed(name, ImmutableMap.of("b.csv", "y,x\n4,3\n", "a.csv", "x,y\n1,2\n")));

    assertThat(feed.run(0)).hasSize(1);
    assertThat(feed.text("out/" + feed.listing("out").get(0))).isEqualTo("x,y\n1,2\n3,4\n");
  }

  @Test
  void explorersOwnFilesAreNoDeliveries() {
    feed.put("inbox/Thumbs.db", "x");
    feed.put("inbox/Desktop.ini", "x");

    assertThat(feed.outcomes(0)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "377abcaf271c0004,7z",
    "85010c03aabbccdd,PGP",
    "c15e03aabbccdd,PGP",
    "8c0d0409030aff,PGP",
    "2d2d2d2d2d424547494e20504750204d,PGP",
    "fd377a585a00,xz"
  })
  void whatIsNotTextIsNamedAndNoEncodingAdvised(String hex, String kind) {
    feed.put("inbox/a.csv", HexFormat.of().parseHex(hex));

    assertThat(feed.run(1).get(0).messages()).contains(kind).doesNotContain("encoding");
  }

  @Test
  void shiftJisIsToldOfWhatWindowsMeansByIt() {
    feed.pipeline("files: inbox/*\nsource: {csv: {encoding: Shift_JIS}}", TO_FILE);
    feed.put("inbox/a.csv", "n\n\u2460\n".getBytes(Charset.forName("windows-31j")));

    assertThat(feed.run(1).get(0).messages())
        .contains("windows-31j", "every file of the feed")
        .doesNotContain("1252");
  }

  @Test
  void aGzipMayBePaddedWithZeros() throws IOException {
    feed.put("inbox/a.gz", Bytes.concat(member("a.gz", ROWS.getBytes(UTF_8)), new byte[512]));
    feed.run(0);

    assertThat(feed.text("out/a.csv")).isEqualTo(ROWS);
  }

  @Test
  void anArchivesOnlyFileMayBePackedItself() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
      zip.putNextEntry(new ZipEntry("a.csv.gz"));
      zip.write(packed("a.csv.gz", Map.of("a.csv", ROWS)));
    }
    feed.put("inbox/a.zip", bytes.toByteArray());

    assertThat(feed.run(0).get(0).counts()).containsExactly(20_000, 20_000, 0, 0);
  }
}
