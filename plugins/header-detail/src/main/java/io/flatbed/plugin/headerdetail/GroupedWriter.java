package io.flatbed.plugin.headerdetail;

import io.flatbed.api.Context;
import io.flatbed.api.SinkWriter;
import io.flatbed.api.convert.Conversion;
import io.flatbed.api.convert.Converter;
import io.flatbed.api.data.Batch;
import io.flatbed.api.data.Cells;
import io.flatbed.api.data.Column;
import io.flatbed.api.data.Schema;
import io.flatbed.api.data.Type;
import io.flatbed.api.problem.RejectedException;
import io.flatbed.api.problem.Rejects;
import io.flatbed.plugin.text.spi.write.Group;
import io.flatbed.plugin.text.spi.write.Grouper;
import io.flatbed.plugin.text.spi.write.LineEncoder;
import io.flatbed.plugin.text.spi.write.Lines;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Makes the detail lines as the rows come, and puts headers and trailers around them at the end.
 */
final class GroupedWriter implements SinkWriter {
  private static final Batch ONE_ROW = Batch.of(List.of(Cells.repeat(null, 1)));

  private final HeaderDetail options;
  private final Context context;
  private final List<Column> groupBy;
  private final LineTemplate fileHeader;
  private final LineTemplate header;
  private final LineTemplate detail;
  private final LineTemplate trailer;
  private final LineTemplate fileTrailer;
  private final Map<String, Column> columns = new HashMap<>();

  /** The placeholders of a group's first row and of its sums, in the order of a {@link Group}. */
  private final List<String> leads;

  private final List<String> sums;
  private final List<Converter> toNumbers = new ArrayList<>();
  private final Grouper grouper;
  private final Path target;

  /** A group of no rows, whose sums have their columns' decimals. */
  private final Group none;

  private Group total;

  GroupedWriter(HeaderDetail options, Schema input, Context context) {
    this.options = options;
    this.context = context;
    groupBy = options.groupBy().stream().map(input::column).toList();
    fileHeader = template(options.fileHeader());
    header = template(options.header());
    detail = template(options.detail());
    trailer = template(options.trailer());
    fileTrailer = template(options.fileTrailer());
    leads = starting(HeaderDetail.ROW, List.of(options.header(), options.trailer()));
    sums =
        starting(
            HeaderDetail.SUM,
            List.of(
                options.fileHeader(), options.header(), options.trailer(), options.fileTrailer()));
    starting(HeaderDetail.ROW, List.of(options.header(), options.detail(), options.trailer()))
        .forEach(
            name -> columns.put(name, input.column(name.substring(HeaderDetail.ROW.length()))));
    List<BigDecimal> zeros = new ArrayList<>();
    for (String sum : sums) {
      Column column = input.column(sum.substring(HeaderDetail.SUM.length()));
      Type number = column.type().kind().isNumeric() ? column.type() : Type.of(Type.Kind.DECIMAL);
      toNumbers.add(
          context.converter(column, Conversion.strict(column.name(), number, "a sum", List.of())));
      zeros.add(BigDecimal.ZERO.setScale(number.scale()));
    }
    none = new Group(0, 0, 0, List.of(), zeros);
    total = none;
    grouper = new Grouper(context);
    target = context.placeholders().path(options.path(), Map.of());
  }

  /** Gives the line, the group's key, the leads and the amounts. */
  @Override
  public Batch prepare(Batch batch, Rejects rejects) {
    Function<String, Cells> ofRow =
        name ->
            columns.containsKey(name)
                ? batch.cells(columns.get(name))
                : Cells.repeat("0", batch.size());
    // Any row may be its group's first, so each must fit the group's lines too.
    Stream.of(header, trailer)
        .filter(LineTemplate::canRefuse)
        .forEach(line -> line.lines(batch, ofRow, rejects));
    List<Cells> prepared =
        new ArrayList<>(
            List.of(
                detail.lines(batch, ofRow, rejects),
                Grouper.keys(groupBy.stream().map(batch::cells).toList(), batch.size())));
    leads.stream().map(ofRow).forEach(prepared::add);
    toNumbers.forEach(converter -> prepared.add(converter.convert(batch, rejects)));
    return batch.with(prepared);
  }

  @Override
  public void write(Batch prepared, Rejects rejects) throws IOException {
    List<Cells> all = prepared.columns();
    List<Cells> amounts = all.subList(all.size() - sums.size(), all.size());
    grouper.add(all.get(1), all.get(0), all.subList(2, 2 + leads.size()), amounts);
    total =
        total.plus(
            new Group(
                0,
                prepared.size(),
                0,
                List.of(),
                Group.sums(amounts, IntStream.range(0, prepared.size()).toArray())));
  }

  @Override
  public void finish(Rejects rejects) throws IOException {
    try (OutputStream out = Lines.append(options.format().stage(target, context.outputs()))) {
      out.write(new LineEncoder(options.format(), List.of()).start(false));
      write(fileHeader, total, out);
      grouper.writeTo(
          (group, details) -> {
            write(header, group, out);
            details.copyTo(out);
            write(trailer, group, out);
          });
      write(fileTrailer, total, out);
    }
  }

  private void write(LineTemplate line, Group group, OutputStream out) throws IOException {
    if (!line.isEmpty()) {
      Lines.write(
          line.lines(
              ONE_ROW,
              name -> Cells.repeat(value(name, group), 1),
              (origin, problem) -> {
                throw new RejectedException(List.of(problem));
              }),
          0,
          1,
          out);
    }
  }

  private String value(String name, Group group) {
    if (name.equals(HeaderDetail.COUNT)) {
      return Long.toString(group.rows());
    }
    int sum = sums.indexOf(name);
    return sum < 0
        ? group.leads().get(leads.indexOf(name))
        : none.sums().get(sum).add(group.sums().get(sum)).toPlainString();
  }

  private LineTemplate template(List<Field> fields) {
    return new LineTemplate(fields, options.format(), context.placeholders());
  }

  private static List<String> starting(String prefix, List<List<Field>> lines) {
    return lines.stream()
        .flatMap(LineTemplate::placeholders)
        .filter(name -> name.startsWith(prefix))
        .distinct()
        .toList();
  }
}
