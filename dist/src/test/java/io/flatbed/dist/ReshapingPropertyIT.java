package io.flatbed.dist;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.flatbed.dist.support.FeedTest;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Seeded random tables, some of several batches, through the packaged plugins. */
@ParameterizedClass
@ValueSource(longs = {1, 2, 3, 4, 5, 6, 7, 8})
class ReshapingPropertyIT extends FeedTest {
  private static final List<String> PIECES =
      List.of("a", "é", "👩", " ", ",", "\"", "\n", "\r\n", "7", "word");

  /** Some random values have lines that look like rows. */
  private static final String ANY_LINES = "files: inbox/*\nsource: {csv: {multiline: true}}";

  private final Random random;
  private final int size;

  ReshapingPropertyIT(long seed) {
    random = new Random(seed);
    size = seed % 4 == 0 ? 12_000 : 1 + random.nextInt(60);
  }

  private String value() {
    return random
        .ints(random.nextInt(4), 0, PIECES.size())
        .mapToObj(PIECES::get)
        .collect(joining());
  }

  /** Rows that start with a number of their own, and so are never blank. */
  private List<List<String>> rows(int values) {
    return IntStream.range(0, size)
        .mapToObj(
            id ->
                Stream.concat(
                        Stream.of(Integer.toString(id)), Stream.generate(this::value).limit(values))
                    .toList())
        .toList();
  }

  private static String csv(List<List<String>> rows) {
    return rows.stream()
        .map(row -> CSVFormat.RFC4180.format(row.toArray()) + "\r\n")
        .collect(joining());
  }

  private List<List<String>> parsed(String name) throws IOException {
    try (CSVParser parser = CSVParser.parse(feed.text(name), CSVFormat.RFC4180)) {
      return parser.stream().map(CSVRecord::toList).toList();
    }
  }

  @Test
  void splitPartsJoinedAgainAreTheInput() throws IOException {
    String header = "id,a,b\r\n";
    String body = csv(rows(2));
    int mostRows = 1 + random.nextInt(size) + size / 20;
    int mostBytes = 80 + random.nextInt(body.length()) + size;
    feed.pipeline(
        ANY_LINES,
        "sinks: [{split: {path: 'out/${part}.csv', rows: %d, size: %d}}]"
            .formatted(mostRows, mostBytes));
    feed.loads(header + body);
    StringBuilder joined = new StringBuilder();
    for (String part : feed.listing("out")) {
      assertThat(feed.bytes("out/" + part))
          .hasSizeLessThanOrEqualTo(mostBytes)
          .startsWith(header.getBytes(UTF_8));
      assertThat(parsed("out/" + part)).hasSizeBetween(2, mostRows + 1);
      joined.append(feed.text("out/" + part).substring(header.length()));
    }
    assertThat(joined).hasToString(body);
  }

  @Test
  void unpivotLosesAndInventsNoValue() throws IOException {
    int groups = 1 + random.nextInt(7);
    List<List<String>> rows = rows(2 * groups);
    feed.pipeline(ANY_LINES, "steps: [{unpivot: {keep: [id], key: k, values: [x, y]}}]", TO_FILE);
    feed.loads("id" + ",x,y".repeat(groups) + "\n" + csv(rows));
    List<List<String>> expected =
        rows.stream()
            .flatMap(
                row ->
                    IntStream.rangeClosed(1, groups)
                        .mapToObj(
                            group ->
                                List.of(
                                    row.get(0),
                                    Integer.toString(group),
                                    row.get(2 * group - 1),
                                    row.get(2 * group))))
            .toList();
    assertThat(parsed("out/a.csv").stream().skip(1).toList()).isEqualTo(expected);
  }

  @Test
  void headerDetailLosesAndInventsNoValue() throws IOException {
    List<List<String>> rows = rows(2);
    feed.pipeline(
        ANY_LINES,
        "sinks: [{header-detail: {path: out/a.txt, group-by: [g], header: [H, '${row.g}',"
            + " '${count}'], detail: [D, '${row.id}', '${row.v}'], trailer: [T, '${sum:id}']}}]");
    feed.loads("id,g,v\n" + csv(rows));
    List<List<String>> expected = new ArrayList<>();
    rows.stream()
        .collect(Collectors.groupingBy(row -> row.get(1), LinkedHashMap::new, Collectors.toList()))
        .forEach(
            (key, group) -> {
              expected.add(List.of("H", key, Integer.toString(group.size())));
              group.forEach(row -> expected.add(List.of("D", row.get(0), row.get(2))));
              expected.add(
                  List.of(
                      "T",
                      Long.toString(
                          group.stream().mapToLong(row -> Long.parseLong(row.get(0))).sum())));
            });
    assertThat(parsed("out/a.txt")).isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void whatHeaderDetailWritesIsReadBack(boolean fixed) throws IOException {
    // A fixed-width line can hold neither a line break nor the spaces that are its padding.
    List<List<String>> rows =
        rows(2).stream()
            .map(
                row ->
                    row.stream()
                        .map(text -> fixed ? text.replaceAll("\\R", "/").strip() : text)
                        .toList())
            .toList();
    UnaryOperator<String> field =
        value -> fixed ? "{value: '" + value + "', width: 12}" : "'" + value + "'";
    feed.pipeline(
        ANY_LINES,
        "sinks: [{header-detail: {path: out/a.txt, delimiter: '%s', group-by: [g], file-header: [F], header: [H, %s], detail: [D, %s, %s], trailer: [T, %s], file-trailer: [Z, %s]}}]"
            .formatted(
                fixed ? "" : ",",
                field.apply("${row.g}"),
                field.apply("${row.id}"),
                field.apply("${row.v}"),
                field.apply("${sum:id}"),
                field.apply("${count}")));
    feed.loads("id,g,v\n" + csv(rows));

    String records =
        "F: {first: [type]}, H: {group: [type, g]}, D: [type, id, v], T: {group-end: [type, sum]},"
            + " Z: {last: [type, count]}";
    feed.pipeline(
        "source: {%s: {records: {%s}, control: {T.sum: '${sum:id}', Z.count: '${count}'}}}"
            .formatted(
                fixed ? "fixed-width" : "csv",
                fixed
                    ? records
                        .replace("[type", "{type: 1")
                        .replaceAll(", (g|id|v|sum|count)\\b", ", $1: 12")
                        .replace(']', '}')
                    : records),
        "steps: [{map-headers: {trim: false, ignore: [type], columns: {id: text, g: text, v:"
            + " text}}}]",
        "sinks: [{csv: {path: back.csv, header: false}}]");
    feed.run(0, feed.folder.resolve("out/a.txt"));
    assertThat(
            parsed("back.csv").stream()
                .sorted(Comparator.comparing(row -> Integer.valueOf(row.get(0))))
                .toList())
        .isEqualTo(rows);
  }

  @Test
  void aBankFileIsReadBackWithItsFormatsAndTotals() throws IOException {
    List<List<String>> rows =
        IntStream.range(0, 1 + random.nextInt(3000))
            .mapToObj(
                id ->
                    List.of(
                        Integer.toString(id),
                        "G" + random.nextInt(9),
                        random.nextBoolean() ? "C" : "D",
                        LocalDate.ofEpochDay(random.nextInt(29_000)).toString(),
                        BigDecimal.valueOf(random.nextInt(2_000_001) - 1_000_000L, 2)
                            .toPlainString()))
            .toList();
    String zeros = "align: right, pad: '0', width";
    feed.pipeline(
        INBOX,
        """
        sinks:
          - header-detail:
              path: out/a.txt
              delimiter: ""
              block: 10
              group-by: g
              header: [H, '${row.g}']
              detail: [D, {value: '${seq}', ZEROS: 4}, {value: '${row.id}', width: 4}, '${row.side}', {value: '${row.day}', format: MMddyy}, {value: '${row.amount}', implied-decimals: 2, ZEROS: 8}]
              file-trailer: [Z, {sum: amount, when: side == "C", implied-decimals: 2, ZEROS: 12}, {sum: id, digits: 3, ZEROS: 3}, {value: '${records}', per: 10, ZEROS: 3}, '${groups}']
        """
            .replace("ZEROS", zeros));
    feed.loads("id,g,side,day,amount\n" + csv(rows));
    assertThat(feed.text("out/a.txt").lines().count() % 10).isZero();

    feed.pipeline(
        """
        source:
          fixed-width:
            filler: 9+
            records:
              H: {group: {type: 1, g: 2}}
              D: {type: 1, seq: 4, id: 4, side: 1, day: 6, amount: 8}
              Z: {last: {type: 1, credit: 12, hash: 3, blocks: 3, groups: 1}}
            control: {Z.credit: {sum: amount, when: side == "C"}, Z.hash: {sum: id, digits: 3}, Z.blocks: {total: '${records}', per: 10}, Z.groups: {count: H}}
        steps:
          - assert: seq == ROW_NUMBER()
          - map-headers: {unknown: ignore, columns: {id: integer, g: text, side: text, day: {type: date, format: MMddyy}, amount: {type: 'decimal(9,2)', implied-decimals: 2}}}
          - sort: id
        sinks: [{csv: {path: back.csv, header: false}}]
        """);
    feed.run(0, feed.folder.resolve("out/a.txt"));
    assertThat(parsed("back.csv")).isEqualTo(rows);
  }
}
