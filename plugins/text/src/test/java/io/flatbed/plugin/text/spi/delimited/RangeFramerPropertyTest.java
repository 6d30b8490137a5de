package io.flatbed.plugin.text.spi.delimited;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.flatbed.api.Input;
import io.flatbed.api.option.ByteSize;
import io.flatbed.api.option.Limits;
import io.flatbed.api.problem.RejectedException;
import io.flatbed.core.input.FileInput;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ForkJoinPool;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;

/** Wherever the cuts fall, ranges give what one framer gives. */
class RangeFramerPropertyTest {
  private static final Limits LIMITS =
      new Limits(ByteSize.parse("48B"), 12, ByteSize.parse("1MiB"), Duration.ofHours(1));

  @Provide
  Arbitrary<String> texts() {
    return Arbitraries.of(
            "a",
            "é",
            "5\" disk",
            " ",
            ",",
            ",",
            "|~",
            "\"",
            "\"",
            "\"\"",
            "\\",
            "#",
            "\n",
            "\n",
            "\r\n",
            "\r",
            "\n\n",
            "\u001a",
            ",\"x\ny\",")
        .list()
        .ofMaxSize(70)
        .map(pieces -> String.join("", pieces));
  }

  @Provide
  Arbitrary<CsvDialect> dialects() {
    return Arbitraries.of(
        new CsvDialect(",", "\"", "", ""),
        new CsvDialect("|~", "\"", "", "#"),
        new CsvDialect(",", "\"", "\\", ""),
        new CsvDialect(",", "", "", ""));
  }

  @Property(seed = "20240131", tries = 400)
  void givesTheRecordsLinesAndFaultsOfOneFramer(
      @ForAll("texts") String text,
      @ForAll("dialects") CsvDialect dialect,
      @ForAll @IntRange(max = 3) int skip,
      @ForAll @IntRange(max = 3) int form)
      throws IOException {
    Charset encoding = form == 0 ? Charset.forName("windows-1252") : UTF_8;
    Path file = Files.createTempFile("ranges", ".csv");
    try {
      // Form 1 has a byte order mark, and form 2 a byte that is no text.
      Files.write(file, ((form == 1 ? "\uFEFF" : "") + text).getBytes(encoding));
      if (form == 2) {
        Files.write(
            file, new byte[] {'\n', (byte) 0x80, '\n', 'a', '\n'}, StandardOpenOption.APPEND);
      }
      Input input = new FileInput(file, file, LIMITS.unzippedSize());
      RangeFramer.Framers framers =
          (stream, lines, size) -> new Framer(stream, dialect, lines, LIMITS, size);
      List<String> serial = read(framers.of(input.openText(encoding), skip, 1024));
      for (int size = 1; size <= text.length() / 2; size++) {
        List<String> inRanges =
            read(
                new RangeFramer(
                    input.ranges(encoding).orElseThrow(),
                    framers,
                    skip,
                    size,
                    ForkJoinPool.commonPool()));
        if (form == 2) {
          assertThat(inRanges).singleElement().asString().startsWith("rejected");
        } else {
          assertThat(inRanges).as("ranges of %d bytes", size).isEqualTo(serial);
        }
      }
    } finally {
      Files.delete(file);
    }
  }

  private static List<String> read(Framing framing) throws IOException {
    List<String> records = new ArrayList<>();
    try (framing) {
      for (Frames frames; (frames = framing.next()) != null; ) {
        for (int record = 0; record < frames.count; record++) {
          records.add(
              List.of(
                      frames.line(record),
                      frames.kind(record),
                      frames.text(record),
                      frames.lineEnd(record),
                      frames.isAfterGap(record),
                      frames.joined.get(record),
                      IntStream.range(frames.firstField(record), frames.firstField(record + 1))
                          .mapToObj(frames::field)
                          .toList())
                  .toString());
        }
      }
    } catch (RejectedException e) {
      return List.of("rejected: " + e.getMessage());
    }
    return records;
  }
}
