package io.flatbed.plugin.text.spi.delimited;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.flatbed.api.Input;
import io.flatbed.api.option.Limits;
import io.flatbed.api.problem.RejectedException;
import io.flatbed.plugin.text.spi.rows.NotData;
import io.flatbed.plugin.text.spi.rows.NotText;
import io.flatbed.plugin.text.spi.rows.TableShape;
import io.flatbed.plugin.text.spi.rows.TitleRows;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Collections;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads the top of a file for its delimiter and header. */
final class HeadFinder {
  private static final int FIRST_SAMPLE = 32 * 1024;
  private static final int LEAST_LINES = 8;
  private static final Pattern SEP_LINE =
      Pattern.compile("(?i)\"?sep=([^\r\n\"])\"?\\1*(?:[\r\n]|$)");

  /** PowerShell's Export-Csv starts with the type of its objects, and sqlcmd with its database. */
  private static final Pattern TOOL_LINE =
      Pattern.compile("(\"?#TYPE |Changed database context to ')[^\r\n]*[\r\n]");

  private static final Pattern LINE_END = Pattern.compile("\r\n?|\n");
  private static final Pattern ANY_DELIMITER = Pattern.compile("[,;\t|]");

  private final DelimitedText options;
  private final Limits limits;

  HeadFinder(DelimitedText options, Limits limits) {
    this.options = options;
    this.limits = limits;
  }

  Head find(Input input) throws IOException {
    NotText.refuse(input);
    long skip = requireNonNullElse(options.skip(), 0);
    ByteArrayOutputStream start = new ByteArrayOutputStream();
    boolean whole;
    try (InputStream in = input.openText(options.encoding())) {
      do {
        int wanted = Math.max(FIRST_SAMPLE, start.size());
        byte[] more = in.readNBytes(wanted);
        start.write(more);
        whole = more.length < wanted;
      } while (!whole
          && start.size() <= limits.recordSize().bytes()
          && start
                  .toString(ISO_8859_1)
                  .lines()
                  .filter(line -> !line.isBlank())
                  .limit(skip + LEAST_LINES)
                  .count()
              < skip + LEAST_LINES);
    }
    String text = start.toString(UTF_8);
    // The pipeline's own skip counts a tool's line among those above the header.
    long skipped = (options.skip() == null ? toolLines(text) : skip) + sepLines(text);
    if (!options.records().isEmpty()) {
      return new Head(
          options.dialect(delimiterAfterTheCode(text, skipped)),
          List.of(),
          0,
          skipped,
          0,
          "",
          titles(text, skipped),
          List.of(),
          List.of(),
          new TableShape(List.of()),
          lineEnd(text));
    }
    return head(choose(start.toByteArray(), text, whole, skipped), text, skipped);
  }

  /** Records of several types agree on no width, but each has its delimiter after its code. */
  private String delimiterAfterTheCode(String text, long skipped) {
    Delimiter declared = options.delimiter();
    return declared != null
        ? declared.text()
        : text.lines()
            .skip(skipped)
            .flatMap(line -> ANY_DELIMITER.matcher(line).results())
            .map(MatchResult::group)
            .findFirst()
            .orElse(",");
  }

  private DelimiterChoice choose(byte[] start, String text, boolean whole, long skipped)
      throws IOException {
    Matcher sepLine = SEP_LINE.matcher(text);
    DelimiterChoice.Sampler sampler =
        delimiter -> Sample.read(start, whole, options.dialect(delimiter), skipped, limits);
    Delimiter declared = options.delimiter();
    if (declared != null) {
      return DelimiterChoice.of(sampler.under(declared.text()), options);
    }
    return sepLine.lookingAt()
        ? DelimiterChoice.of(sampler.under(sepLine.group(1)), options)
        : DelimiterChoice.find(text, sampler, options);
  }

  private static int sepLines(String text) {
    return SEP_LINE.matcher(text).lookingAt() ? 1 : 0;
  }

  private static int toolLines(String text) {
    return TOOL_LINE.matcher(text).lookingAt() ? 1 : 0;
  }

  private static String lineEnd(String text) {
    Matcher end = LINE_END.matcher(text);
    return end.find() ? end.group() : "\n";
  }

  private static TableShape shape(Sample sample, int firstRow) {
    return new TableShape(sample.candidates(firstRow, false));
  }

  private static List<String> titles(String text, long lines) {
    return lines == 0
        ? List.of()
        : text.lines().limit(lines).skip(sepLines(text) + toolLines(text)).toList();
  }

  private Head head(DelimiterChoice choice, String text, long skipped) {
    Sample sample = choice.sample();
    if (!options.hasHeader() && (choice.width() > 0 || !options.givenNames().isEmpty())) {
      List<String> names =
          options.givenNames().isEmpty()
              ? TitleRows.named(Collections.nCopies(choice.width(), ""))
              : options.givenNames();
      return new Head(
          sample.dialect(),
          names,
          rowWidth(sample, 0, names.size(), names.size()),
          skipped,
          0,
          "",
          titles(text, skipped),
          List.of(),
          names,
          shape(sample, 0),
          lineEnd(text));
    }
    if (sample.rows().isEmpty() || choice.width() == 0) {
      throw new RejectedException(
          "empty",
          "the file is empty"
              + (skipped > 0 ? " after the lines that are skipped" : "")
              + "; send it again");
    }
    Sample.Line header = choice.top();
    if (header.raw().indexOf('\0') >= 0) {
      throw new RejectedException(
          "encoding",
          "the header has NUL characters, as UTF-16 with no byte order mark does; save it as UTF-8",
          "or give the source its encoding, such as encoding: UTF-16LE, which then holds for every"
              + " file of the feed");
    }
    if (header.broken()) {
      throw new RejectedException(
          "broken-quote",
          "the header on line " + header.number() + " has a quote that does not close; correct it",
          "if it is a title that every file has, set skip");
    }
    List<String> notes =
        choice.header() == 0
            ? List.of()
            : List.of(
                "took line "
                    + header.number()
                    + " as the header, and passed over the title above it");
    List<String> names = TitleRows.named(header.fields().subList(0, choice.width()));
    boolean underlined =
        choice.header() + 1 < sample.rows().size()
            && options.notData().labelRows() != NotData.Treatment.KEEP
            && TitleRows.underlines(
                header.fields(), sample.rows().get(choice.header() + 1).fields());
    int last = choice.header() + (underlined ? 1 : 0);
    return new Head(
        sample.dialect(),
        names,
        rowWidth(sample, last + 1, names.size(), header.width()),
        skipped,
        sample.rows().get(last).number(),
        header.raw(),
        titles(text, header.number() - 1),
        underlined
            ? Stream.concat(notes.stream(), Stream.of(TitleRows.UNDERLINED)).toList()
            : notes,
        header.fields(),
        shape(sample, last + 1),
        lineEnd(text));
  }

  /** Rows may all end in a separator that the header lacks, or lack one that it has. */
  private static int rowWidth(Sample sample, int firstRow, int names, int headerWidth) {
    List<Sample.Line> rows = sample.rowsFrom(firstRow);
    int usual = sample.usualWidth(firstRow);
    return usual >= names
            && (usual <= headerWidth
                || (rows.size() > 1
                    && rows.stream()
                        .allMatch(row -> row.width() == usual && row.usedWidth() <= names)))
        ? usual
        : headerWidth;
  }
}
