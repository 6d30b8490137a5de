package io.flatbed.core.reject;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Lists;
import com.google.common.hash.Hashing;
import com.google.common.primitives.ImmutableIntArray;
import com.google.common.primitives.ImmutableLongArray;
import io.flatbed.engine.Amendments;
import io.flatbed.engine.BadRecordList;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/**
 * The one {@link BadRecordList}. It holds some thirty bytes for each record, and reads values only
 * when they are asked for.
 */
public final class IndexedRejects implements BadRecordList {
  private static final int OWN_COLUMNS_BEFORE = 2;

  private record Members(Rule rule, ImmutableIntArray records, ImmutableLongArray values) {}

  private final Path file;
  private final List<String> headers;
  private final ReasonReader reasons;
  private final ImmutableLongArray places;
  private final ImmutableLongArray lines;
  private final List<Members> byRule;

  /**
   * Reads through a file as {@link RejectFile} wrote it, given the headers that stood for columns
   * of other names.
   */
  public IndexedRejects(Path file, List<Amendments.Rename> aliases) throws IOException {
    this.file = file;
    ImmutableLongArray.Builder starts = ImmutableLongArray.builder();
    ImmutableLongArray.Builder numbers = ImmutableLongArray.builder();
    RuleTally tally = new RuleTally();
    // With a character for each byte, the parser's positions are the file's.
    try (CSVParser parser = CSVParser.parse(file, ISO_8859_1, CSVFormat.RFC4180)) {
      Iterator<CSVRecord> rows = parser.iterator();
      List<String> header = textsOf(rows.next());
      headers = header.subList(OWN_COLUMNS_BEFORE, header.size() - 1);
      reasons = new ReasonReader(headers, aliases);
      for (int number = 0; rows.hasNext(); number++) {
        CSVRecord row = rows.next();
        starts.add(row.getCharacterPosition());
        numbers.add(Long.parseLong(row.get(0)));
        List<String> cells = cellsOf(row);
        for (ReasonReader.Parts reason : reasons.read(textOf(row.get(1)), cells)) {
          tally.add(
              number,
              reason.column(),
              reason.predicate(),
              reason.cell().isPresent() ? hash(cells, reason.cell().getAsInt()) : 0);
        }
      }
    }
    places = starts.build();
    lines = numbers.build();
    byRule =
        tally.all().stream()
            .map(IndexedRejects::membersOf)
            .sorted(Comparator.comparingInt(members -> -members.records().length()))
            .toList();
  }

  @Override
  public List<String> headers() {
    return headers;
  }

  @Override
  public int size() {
    return places.length();
  }

  @Override
  public List<Rule> rules() {
    return byRule.stream().map(Members::rule).toList();
  }

  @Override
  public List<BadRecord> page(Optional<Rule> rule, int from, int most) throws IOException {
    Optional<ImmutableIntArray> chosen =
        rule.map(one -> byRule.get(rules().indexOf(one)).records());
    List<BadRecord> page = new ArrayList<>();
    for (int at = from;
        at < chosen.map(ImmutableIntArray::length).orElse(size()) && page.size() < most;
        at++) {
      page.add(get(chosen.isPresent() ? chosen.get().get(at) : at));
    }
    return page;
  }

  @Override
  public BadRecord get(int number) throws IOException {
    try (FileChannel channel = FileChannel.open(file);
        CSVParser parser =
            CSVParser.parse(
                Channels.newInputStream(channel.position(places.get(number))),
                ISO_8859_1,
                CSVFormat.RFC4180)) {
      CSVRecord row = parser.iterator().next();
      List<String> cells = List.copyOf(cellsOf(row));
      return new BadRecord(
          number,
          lines.get(number),
          cells,
          reasons.read(textOf(row.get(1)), cells).stream()
              .map(reason -> new Reason(reason.cell(), reason.words()))
              .toList());
    }
  }

  @Override
  public List<Long> linesLike(BadRecord record, int cell) {
    long value = hash(record.cells(), cell);
    for (Members members : byRule) {
      int own = Collections.binarySearch(members.records().asList(), record.number());
      if (own >= 0 && members.values().get(own) == value) {
        ImmutableLongArray.Builder like = ImmutableLongArray.builder();
        for (int at = 0; at < members.records().length(); at++) {
          if (members.values().get(at) == value) {
            like.add(lines.get(members.records().get(at)));
          }
        }
        return like.build().asList();
      }
    }
    return List.of(record.line());
  }

  private static Members membersOf(RuleTally.Tally tally) {
    ImmutableIntArray records = tally.records.build();
    return new Members(
        new Rule(tally.id, tally.column, tally.words, records.length()),
        records,
        tally.values.build());
  }

  /** Should two values share one, the edit's own check refuses the other. */
  private static long hash(List<String> cells, int cell) {
    return Hashing.farmHashFingerprint64().hashString(cells.get(cell), UTF_8).asLong() + cell;
  }

  /** The sender's cells, each decoded when it is asked for. */
  private List<String> cellsOf(CSVRecord row) {
    List<String> cells =
        new ArrayList<>(Arrays.asList(row.values()).subList(OWN_COLUMNS_BEFORE, row.size()));
    cells.remove(headers.size());
    return Lists.transform(cells, IndexedRejects::textOf);
  }

  private static List<String> textsOf(CSVRecord row) {
    return row.stream().map(IndexedRejects::textOf).toList();
  }

  private static String textOf(String bytes) {
    return Formulas.unescape(new String(bytes.getBytes(ISO_8859_1), UTF_8));
  }
}
