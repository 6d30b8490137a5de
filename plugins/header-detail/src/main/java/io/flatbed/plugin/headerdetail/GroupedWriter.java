package io.flatbed.plugin.headerdetail;

import io.flatbed.api.Context;
import io.flatbed.api.SinkWriter;
import io.flatbed.api.data.Batch;
import io.flatbed.api.data.Cells;
import io.flatbed.api.data.Column;
import io.flatbed.api.data.Schema;
import io.flatbed.api.problem.RejectedException;
import io.flatbed.api.problem.Rejects;
import io.flatbed.plugin.text.spi.write.Group;
import io.flatbed.plugin.text.spi.write.Grouper;
import io.flatbed.plugin.text.spi.write.LineEncoder;
import io.flatbed.plugin.text.spi.write.Lines;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Makes the detail lines as the rows come, and puts headers and trailers around them at the end.
 */
final class GroupedWriter implements SinkWriter {
  private static final Batch ONE_ROW = Batch.of(List.of(Cells.repeat(null, 1)));

  /** A line of many rows has no one of them to blame. */
  private static final Rejects THE_WHOLE =
      (origin, problem) -> {
        throw new RejectedException(List.of(problem));
      };

  private final HeaderDetail options;
  private final Context context;
  private final Schema input;
  private final List<Column> groupBy;
  private final LineTemplate fileHeader;
  private final LineTemplate header;
  private final LineTemplate detail;
  private final LineTemplate trailer;
  private final LineTemplate fileTrailer;
  private final Optional<NumberedDetails> numbered;
  private final LineEncoder plain;

  /** The values of a group's first row, and its totals, in the order of a {@link Group}. */
  private final List<Slot> leads;

  private final List<Slot> totals;
  private final List<Amount> amounts;
  private final Grouper grouper;
  private final Path target;
  private Group total;
  private long groupsBegun;

  /** The last header or trailer or, with none, a detail. Fillers are as wide. */
  private byte[] modelLine = {};

  GroupedWriter(HeaderDetail options, Schema input, Context context) {
    this.options = options;
    this.context = context;
    this.input = input;
    groupBy = options.groupBy().stream().map(input::column).toList();
    fileHeader = template(options.fileHeader());
    header = template(options.header());
    detail = template(options.detail());
    trailer = template(options.trailer());
    fileTrailer = template(options.fileTrailer());
    numbered =
        Optional.of(detail)
            .filter(line -> line.slots().anyMatch(slot -> slot.name().equals(HeaderDetail.SEQ)))
            .map(NumberedDetails::new);
    plain = new LineEncoder(options.format(), List.of("the filler"));
    leads = slots(slot -> slot.name().startsWith(HeaderDetail.ROW), header, trailer);
    totals =
        slots(
            slot -> slot.name().startsWith(HeaderDetail.SUM) || slot.when() != null,
            fileHeader,
            header,
            trailer,
            fileTrailer);
    amounts = totals.stream().map(slot -> Amount.of(slot, input, context)).toList();
    slots(slot -> slot.name().startsWith(HeaderDetail.ROW), header, detail, trailer)
        .forEach(this::columnOf);
    total = new Group(0, 0, 0, List.of(), amounts.stream().map(Amount::zero).toList());
    grouper = new Grouper(context);
    target = context.placeholders().path(options.path(), Map.of());
  }

  /** Gives the line, what waits for it, the group's key, the leads and the amounts. */
  @Override
  public Batch prepare(Batch batch, Rejects rejects) {
    Function<Slot, Cells> ofRow =
        slot ->
            slot.name().startsWith(HeaderDetail.ROW)
                ? batch.cells(columnOf(slot))
                : Cells.repeat("0", batch.size());
    // Any row may be its group's first, so each must fit the group's lines too.
    Stream.of(header, trailer)
        .filter(LineTemplate::canRefuse)
        .forEach(line -> line.lines(batch, ofRow, rejects));
    Cells lines = detail.lines(batch, ofRow, rejects);
    List<Cells> prepared =
        new ArrayList<>(
            List.of(
                lines,
                numbered.map(details -> details.pack(batch.size(), ofRow)).orElse(lines),
                Grouper.keys(groupBy.stream().map(batch::cells).toList(), batch.size())));
    leads.stream().map(ofRow).forEach(prepared::add);
    amounts.forEach(amount -> prepared.add(amount.of(batch, rejects)));
    return batch.with(prepared);
  }

  @Override
  public void write(Batch prepared, Rejects rejects) throws IOException {
    List<Cells> all = prepared.columns();
    List<Cells> added = all.subList(all.size() - amounts.size(), all.size());
    modelLine = all.get(0).copy(0);
    grouper.add(all.get(2), all.get(1), all.subList(3, 3 + leads.size()), added);
    total =
        total.plus(
            new Group(
                0,
                prepared.size(),
                0,
                List.of(),
                Group.sums(added, IntStream.range(0, prepared.size()).toArray())));
  }

  @Override
  public void finish(Rejects rejects) throws IOException {
    long groups = grouper.count();
    long lines =
        total.rows() + groups * present(header, trailer) + present(fileHeader, fileTrailer);
    Map<String, Long> ofTheFile = Map.of(HeaderDetail.GROUPS, groups, HeaderDetail.RECORDS, lines);
    try (OutputStream out = Lines.append(options.format().stage(target, context.outputs()))) {
      out.write(plain.start(false));
      write(fileHeader, total, ofTheFile, out);
      grouper.writeTo(
          (group, details) -> {
            groupsBegun++;
            write(header, group, ofTheFile, out);
            if (numbered.isPresent()) {
              numbered.get().write(group, details, THE_WHOLE, out);
            } else {
              details.copyTo(out);
            }
            write(trailer, group, ofTheFile, out);
          });
      write(fileTrailer, total, ofTheFile, out);
      fillLastBlock(lines, out);
    }
  }

  private void write(LineTemplate line, Group group, Map<String, Long> ofTheFile, OutputStream out)
      throws IOException {
    if (!line.isEmpty()) {
      modelLine =
          line.lines(ONE_ROW, slot -> Cells.repeat(value(slot, group, ofTheFile), 1), THE_WHOLE)
              .copy(0);
      out.write(modelLine);
    }
  }

  private String value(Slot slot, Group group, Map<String, Long> ofTheFile) {
    int sum = totals.indexOf(slot);
    if (sum >= 0) {
      return amounts.get(sum).zero().add(group.sums().get(sum)).toPlainString();
    } else if (slot.name().startsWith(HeaderDetail.ROW)) {
      return group.leads().get(leads.indexOf(slot));
    }
    return Long.toString(
        ofTheFile.getOrDefault(
            slot.name(), slot.name().equals(HeaderDetail.SEQ) ? groupsBegun : group.rows()));
  }

  private void fillLastBlock(long lines, OutputStream out) throws IOException {
    Block block = options.block();
    int fillers = block == null ? 0 : block.fillersAfter(lines);
    if (block != null && fillers > 0) {
      Lines.write(
          plain.encode(
              Batch.of(
                  List.of(Cells.repeat(block.fill().repeat(plain.widthOf(modelLine)), fillers))),
              THE_WHOLE),
          0,
          fillers,
          out);
    }
  }

  private Column columnOf(Slot slot) {
    return input.column(slot.name().substring(HeaderDetail.ROW.length()));
  }

  private LineTemplate template(List<Field> fields) {
    return new LineTemplate(fields, options.format(), input, context);
  }

  private static long present(LineTemplate... lines) {
    return Stream.of(lines).filter(line -> !line.isEmpty()).count();
  }

  private static List<Slot> slots(Predicate<Slot> wanted, LineTemplate... lines) {
    return Stream.of(lines).flatMap(LineTemplate::slots).filter(wanted).distinct().toList();
  }
}
