package io.flatbed.plugin.text.spi.delimited;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.flatbed.api.problem.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Tells records that two stray quotes have joined from one whose value has line breaks. */
final class StrayQuotes {
  static final Problem PROBLEM =
      Problem.of(
              "stray-quote",
              "has a quote that closes only on a later line, though each of those lines looks like"
                  + " a row; remove the quotes, or double them inside quoted fields")
          .withAdvice("if this feed's values do hold such lines, set multiline: true");

  static final Problem DITTOS =
      Problem.of(
          "stray-quote",
          "has two quotes with only the delimiter between them, as ditto marks leave; write the"
              + " values out");

  private static final Pattern LINE_BREAK = Pattern.compile("\r\n?|\n");

  private final Head head;
  private final Fields fields;
  private final Set<String> recordEnds;
  private final byte delimiterStart;

  /** The record ends are those that the file may have had, or none if it still has its own. */
  StrayQuotes(Head head, Set<String> recordEnds) {
    this.head = head;
    this.recordEnds = recordEnds;
    fields = new Fields(head.dialect());
    delimiterStart =
        head.dialect().delimiter().isEmpty() ? 0 : head.dialect().delimiter().getBytes(UTF_8)[0];
  }

  /** Whether most lines of a record that has several would be rows like the others. */
  boolean joinRows(Frames frames, int record) {

    List<String> values = fields.of(frames, record);
    String ownEnd = frames.lineEnd(record).isEmpty() ? head.lineEnd() : frames.lineEnd(record);
    Set<String> ends = recordEnds.isEmpty() ? Set.of(ownEnd) : recordEnds;
    List<List<String>> lines = lines(values, ends);
    if (lines.size() == 1) {
      return false;
    }
    if (head.names().size() == 1 && !head.shape().hasNumbersIn(0)) {
      // Any line would do for a column of text, so only ditto marks tell.
      return lines.get(0).equals(List.of("")) && lines.get(lines.size() - 1).equals(List.of(""));
    }
    List<List<String>> filled =
        lines.stream()
            .filter(line -> head.names().size() == 1 || !line.equals(List.of("")))
            .toList();
    return 2 * filled.stream().filter(this::isLikeARow).count() > filled.size();
  }

  /** Whether a record has a value of nothing but delimiters. */
  boolean holdOnlyDelimiters(Frames frames, int record) {
    String delimiter = head.dialect().delimiter();
    return fields.of(frames, record).stream()
        .anyMatch(value -> !value.isEmpty() && value.replace(delimiter, "").isEmpty());
  }

  /**
   * Whether quotes join records in a file of record types, each of whose rows starts with a code.
   */
  boolean joinRows(List<String> values, Set<String> codes) {
    Set<String> ends = recordEnds.isEmpty() ? Set.of(head.lineEnd()) : recordEnds;
    return values.stream()
        .anyMatch(
            value ->
                LINE_BREAK
                    .matcher(value)
                    .results()
                    .anyMatch(
                        found ->
                            ends.contains(found.group())
                                && codes.stream()
                                    .anyMatch(
                                        code ->
                                            value.startsWith(
                                                code + head.dialect().delimiter(), found.end()))));
  }

  boolean hasDelimitersForTwo(Frames frames, int record) {
    int count = 0;
    for (int at = frames.start(record); at < frames.end(record); at++) {
      count += frames.bytes[at] == delimiterStart ? 1 : 0;
    }
    return count >= 2 * (head.names().size() - 1);
  }

  /** The fields of each line, were the quotes around line breaks plain characters. */
  private List<List<String>> lines(List<String> values, Set<String> ends) {
    String delimiter = head.dialect().delimiter();
    List<List<String>> lines = new ArrayList<>(List.of(new ArrayList<>()));
    for (String value : values) {
      // A break unlike the record ends is data, and ends no line.
      String[] pieces =
          LINE_BREAK
              .matcher(value)
              .replaceAll(found -> ends.contains(found.group()) ? "\n" : " ")
              .split("\n", -1);
      for (int piece = 0; piece < pieces.length; piece++) {
        if (piece > 0) {
          lines.add(new ArrayList<>());
        }
        lines
            .get(lines.size() - 1)
            .addAll(
                pieces.length == 1 || delimiter.isEmpty()
                    ? List.of(pieces[piece])
                    : List.of(pieces[piece].split(Pattern.quote(delimiter), -1)));
      }
    }
    return lines;
  }

  private boolean isLikeARow(List<String> line) {
    return (line.size() == head.width() || line.size() == head.names().size())
        && head.shape().fits(line);
  }
}
