package io.flatbed.plugin.database.lookup;

import static java.util.Objects.requireNonNull;

import io.flatbed.api.Context;
import io.flatbed.api.RecordReader;
import io.flatbed.api.Sorter;
import io.flatbed.api.data.Batch;
import io.flatbed.api.data.Cells;
import io.flatbed.api.data.Column;
import io.flatbed.api.data.Records;
import io.flatbed.api.data.Schema;
import io.flatbed.api.data.SortKeys;
import io.flatbed.api.data.Type;
import io.flatbed.api.problem.PipelineException;
import io.flatbed.api.problem.RejectedException;
import io.flatbed.api.problem.Spelling;
import io.flatbed.plugin.database.spi.ColumnType;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a query or a file: in memory or, if they are too many, sorted into a scratch file.
 * Keys compare by type, and text exactly but for the spaces around it.
 */
final class IndexedRows implements Reference {
  private final Lookup options;
  private final ReferenceRows rows;
  private final List<Type.Kind> ofTheDelivery;
  private final Context context;
  private List<Type> matched = List.of();
  private List<Type> taken = List.of();
  private @Nullable Entries index;

  IndexedRows(Lookup options, ReferenceRows rows, List<Type.Kind> ofTheDelivery, Context context)
      throws IOException {
    this.options = options;
    this.rows = rows;
    this.ofTheDelivery = ofTheDelivery;
    this.context = context;
    rows.read(
        reader -> {
          describe(reader.schema());
          if (!rows.mustWait()) {
            index(reader);
          }
        });
  }

  @Override
  public String name() {
    return rows.name();
  }

  @Override
  public List<ColumnType> matched() {
    return matched.stream().map(type -> ColumnType.of(type.toString(), type)).toList();
  }

  @Override
  public List<Type> taken() {
    return taken;
  }

  @Override
  public List<List<Match>> ask(List<Cells> keys, int most) throws IOException {
    return requireIndex().find(encode(keys), most);
  }

  private synchronized Entries requireIndex() throws IOException {
    if (index == null) {
      rows.read(this::index);
    }
    return requireNonNull(index);
  }

  /** Text gives way to the other side's type, so that 007 finds 7. */
  private void describe(Schema schema) {
    List<Column> keys = columns(options.match().keySet(), schema);
    matched =
        IntStream.range(0, keys.size())
            .mapToObj(
                key ->
                    Type.of(
                        keys.get(key).type().kind() == Type.Kind.TEXT
                            ? ofTheDelivery.get(key)
                            : keys.get(key).type().kind()))
            .toList();
    taken = columns(options.take().values(), schema).stream().map(Column::type).toList();
  }

  private void index(RecordReader reader) throws IOException {
    List<Column> keys = columns(options.match().keySet(), reader.schema());
    List<Column> values = columns(options.take().values(), reader.schema());
    List<KeyConverter> converters =
        IntStream.range(0, keys.size())
            .mapToObj(key -> new KeyConverter(keys.get(key), matched().get(key), name(), context))
            .toList();
    HashedEntries inMemory =
        new HashedEntries(
            context.passScope().share(HashedEntries.class, AtomicLong.class, AtomicLong::new));
    Sorter sorter = null;
    for (Records records; (records = reader.next()) != null; ) {
      if (!records.unreadable().isEmpty()) {
        Records.Unreadable bad = records.unreadable().get(0);
        throw new RejectedException(
            List.of(bad.problem().after("line " + records.line(bad.row()) + " ")));
      }
      Batch batch = Batch.of(records, 0);
      Cells[] converted =
          converters.stream()
              .map(converter -> converter.convert(batch).bare())
              .toArray(Cells[]::new);
      Cells encoded = encode(List.of(converted));
      Cells[] own =
          values.stream()
              .map(batch::cells)
              .map(cells -> rows instanceof FileRows ? cells.bare() : cells)
              .toArray(Cells[]::new);
      int row = sorter == null ? keep(converted, encoded, own, inMemory) : 0;
      if (sorter == null && row < batch.size()) {
        sorter = context.sorter();
        inMemory.moveTo(sorter);
      }
      for (; sorter != null && row < batch.size(); row++) {
        if (!hasNull(converted, row)) {
          sorter.add(encoded.copy(row), Match.of(own, row).packed());
        }
      }
    }
    if (sorter == null) {
      inMemory.seal();
      index = inMemory;
    } else {
      Sorter.Cursor sorted = sorter.sorted();
      index =
          context
              .passScope()
              .share(
                  new Object(),
                  SortedFile.class,
                  () -> new SortedFile(sorted, context.scratchFile()));
    }
  }

  /** Gives the first row for which there was no room. */
  private static int keep(Cells[] keys, Cells encoded, Cells[] values, HashedEntries entries) {
    int row = 0;
    while (row < encoded.size()
        && (hasNull(keys, row) || entries.add(encoded.copy(row), Match.of(values, row).packed()))) {
      row++;
    }
    return row;
  }

  private static boolean hasNull(Cells[] keys, int row) {
    for (Cells cells : keys) {
      if (cells.isNull(row)) {
        return true;
      }
    }
    return false;
  }

  private Cells encode(List<Cells> keys) {
    return SortKeys.of(
        keys.get(0).size(),
        IntStream.range(0, keys.size())
            .mapToObj(
                key -> new SortKeys.Part(keys.get(key).bare(), matched.get(key).kind(), false))
            .toList());
  }

  private List<Column> columns(Collection<String> names, Schema schema) {
    return names.stream()
        .map(
            name ->
                schema
                    .find(name)
                    .orElseThrow(
                        () ->
                            new PipelineException(
                                "there is no column "
                                    + name
                                    + " in "
                                    + name()
                                    + "; "
                                    + Spelling.hint(name, schema.names()))))
        .toList();
  }
}
