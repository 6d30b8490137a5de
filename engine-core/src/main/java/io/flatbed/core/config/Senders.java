package io.flatbed.core.config;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Splitter;
import com.google.common.collect.Maps;
import io.flatbed.api.Option;
import io.flatbed.api.problem.Spelling;
import io.flatbed.core.config.yaml.InvalidPipelineException;
import io.flatbed.core.config.yaml.Node;
import io.flatbed.core.config.yaml.ReadFiles;
import io.flatbed.core.support.Failures;
import io.flatbed.engine.Place;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.io.input.BOMInputStream;

/**
 * A pipeline's {@code senders}: a row of settings for each, by a group of its files' names.
 *
 * @param group the placeholder of that group
 * @param rows by their key in lower case
 */
public record Senders(Path file, String group, Map<String, Row> rows) {
  static final String PREFIX = "sender.";

  private static final int MOST = 10_000;
  private static final Pattern WHOLE_CELL = Pattern.compile("\\$\\{(sender\\.[^}]+)}");

  /** The section. */
  public record Options(
      @Option("A CSV file in UTF-8, with commas and a header, and a row for each sender.")
          Path file,
      @Option("The group of files.match, and the column, that say who has sent a file.")
          String key) {}

  /** The cells of one sender, by their placeholders. */
  public record Row(long line, Map<String, String> cells) {}

  static Senders read(Options options, ReadFiles files) {
    Path file = files.note(options.file());
    Map<String, Row> rows = new LinkedHashMap<>();
    try (CSVParser csv =
        CSVFormat.DEFAULT
            .builder()
            .setHeader()
            .setTrim(true)
            .setAllowMissingColumnNames(true)
            .get()
            .parse(
                new InputStreamReader(
                    BOMInputStream.builder().setPath(file).get(), UTF_8.newDecoder()))) {
      if (!csv.getHeaderNames().contains(options.key())) {
        throw mistake(
            file,
            1,
            "has no column " + options.key() + "; part its columns with commas, and name one so");
      }
      for (CSVRecord record : csv) {
        long line = csv.getCurrentLineNumber();
        if (record.stream().allMatch(String::isEmpty)) {
          continue;
        } else if (record.size() != csv.getHeaderNames().size()
            || record.get(options.key()).isEmpty()) {
          throw mistake(
              file, line, "needs a " + options.key() + ", and as many values as the header has");
        } else if (rows.size() == MOST) {
          throw mistake(
              file, line, "has more than " + MOST + " senders; share them among several pipelines");
        }
        Map<String, String> cells = new TreeMap<>();
        record.toMap().forEach((column, cell) -> cells.put(PREFIX + column, cell));
        Row earlier = rows.put(folded(record.get(options.key())), new Row(line, cells));
        if (earlier != null) {
          throw mistake(
              file,
              line,
              record.get(options.key())
                  + " already stands on line "
                  + earlier.line()
                  + "; keep one");
        }
      }
    } catch (IOException | UncheckedIOException e) {
      IOException cause =
          e instanceof UncheckedIOException unchecked
              ? requireNonNull(unchecked.getCause())
              : (IOException) e;
      throw mistake(
          file,
          0,
          cause instanceof CharacterCodingException
              ? "is not UTF-8; save it as CSV UTF-8"
              : Failures.reason(cause));
    }
    if (rows.isEmpty()) {
      throw mistake(file, 0, "has no senders; add a row");
    }
    return new Senders(file, "file." + options.key(), rows);
  }

  /** The key of whoever sent a file that has these placeholders, known or not. */
  public String keyIn(Map<String, String> values) {
    return folded(values.getOrDefault(group, ""));
  }

  /** A row with nothing in it, for when there is no sender. */
  Map<String, String> blank() {
    return Maps.transformValues(rows.values().iterator().next().cells(), cell -> "");
  }

  static String cell(Map<String, String> sender, String placeholder) {
    String cell = sender.get(placeholder);
    if (cell == null) {
      throw new IllegalArgumentException(
          "the senders have no ${"
              + placeholder
              + "}; "
              + Spelling.hint(placeholder, sender.keySet()));
    }
    return cell;
  }

  /** In a list, a cell gives an item for each of its parts between semicolons. */
  static Stream<Node> items(Node item, Map<String, String> sender) {
    return wholeCell(item, sender)
        .map(
            cell ->
                Splitter.on(';')
                    .trimResults()
                    .omitEmptyStrings()
                    .splitToStream(cell)
                    .<Node>map(part -> new Node.Scalar(item.place(), part.replace("${", "$${"))))
        .orElse(Stream.of(item));
  }

  /** An option whose cell is empty counts as left out. */
  static Node.Mapping withoutEmptyCells(Node.Mapping options, Map<String, String> sender) {
    return sender.isEmpty()
        ? options
        : new Node.Mapping(
            options.place(),
            options.entries().stream()
                .filter(
                    option -> wholeCell(option.value(), sender).filter(String::isEmpty).isEmpty())
                .toList());
  }

  private static Optional<String> wholeCell(Node node, Map<String, String> sender) {
    if (sender.isEmpty() || !(node instanceof Node.Scalar scalar)) {
      return Optional.empty();
    }
    Matcher whole = WHOLE_CELL.matcher(scalar.text());
    return whole.matches() ? Optional.ofNullable(sender.get(whole.group(1))) : Optional.empty();
  }

  private static String folded(String key) {
    return Normalizer.normalize(key, Normalizer.Form.NFC).toLowerCase(Locale.ROOT);
  }

  private static InvalidPipelineException mistake(Path file, long line, String message) {
    return new InvalidPipelineException(new Place(file.toString(), (int) line), message);
  }
}
