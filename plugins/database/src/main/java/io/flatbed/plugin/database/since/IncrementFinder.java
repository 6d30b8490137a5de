package io.flatbed.plugin.database.since;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.flatbed.api.Context;
import io.flatbed.api.RecordReader;
import io.flatbed.api.data.Batch;
import io.flatbed.api.data.Column;
import io.flatbed.api.data.Records;
import io.flatbed.api.data.Row;
import io.flatbed.api.data.Schema;
import io.flatbed.api.data.Type;
import io.flatbed.api.option.Named;
import io.flatbed.api.option.Template;
import io.flatbed.api.problem.FailedException;
import io.flatbed.plugin.database.jdbc.Spool;
import io.flatbed.plugin.database.spi.Database;
import io.flatbed.plugin.database.spi.Dialect;
import io.flatbed.plugin.database.spi.session.Pool;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.OffsetDateTime;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Asks a query for the rows from the mark's floor on, and leaves out those that were sent. */
public final class IncrementFinder {
  /** Runs a form of the user's query, with some further parameters. */
  public interface Query {
    Spool fetch(BiFunction<String, Dialect, String> form, List<String> further) throws IOException;
  }

  private interface RowReader {
    void take(long number, Row row) throws IOException;
  }

  private final SinceOptions options;
  private final Named<Database> marks;
  private final Query query;
  private final Context context;
  private final SentRows sent;
  private Optional<Mark> before = Optional.empty();

  /** The highest value so far, and its position. */
  private @Nullable String highest;

  private @Nullable BigDecimal top;

  /** The highest position that is not in the future. */
  private @Nullable BigDecimal reached;

  public IncrementFinder(
      SinceOptions options, Named<Database> ofTheQuery, Query query, Context context) {
    this.options = options;
    this.query = query;
    this.context = context;
    marks =
        context
            .connectionOfTables()
            .map(name -> context.connection(name, Database.class))
            .orElse(requireNonNullElse(options.marks(), ofTheQuery));
    sent = new SentRows(context);
  }

  public Increment find(Template sql) throws IOException {
    Schema columns =
        query.fetch((text, dialect) -> RisingQuery.of(text).where("1 = 0"), List.of()).schema();
    Column rising = columns.column(requireNonNull(options.since()));
    Scale scale = Scale.of(rising);
    List<Column> key = keyOf(columns, rising);
    scale.below(BigDecimal.ZERO, options.lookBack());
    QueryDigests digests =
        QueryDigests.of(
            sql,
            context.placeholders(),
            (key.isEmpty() ? columns.columns() : key)
                .stream().map(column -> column.type().kind() + " " + column.name()).toList());
    readMark();
    new MarkCheck(marks, context).require(before, rising, digests);
    Spool fetched = fetch(rising, scale);
    findHighest(fetched, rising, scale);
    Optional<Mark> after =
        Optional.ofNullable(highest)
            .map(
                value ->
                    new Mark(context.delivery(), rising.name(), value, nextFloor(scale), digests));
    Path lines = context.scratchFile();
    BitSet tooOld = new BitSet();
    try (Writer out = Files.newBufferedWriter(lines)) {
      MarkTable.LineReader keep =
          line ->
              out.write(
                  SentRows.positionOf(line).compareTo(after.orElseThrow().floor()) >= 0
                      ? line + "\n"
                      : "");
      Optional<BigDecimal> oldMark = before.map(Mark::position);
      forEach(
          fetched,
          (number, row) -> {
            BigDecimal position = scale.position(row.text(rising));
            if (before.isPresent() && position.compareTo(before.get().floor()) < 0) {
              tooOld.set(Math.toIntExact(number));
            } else if (position.compareTo(after.orElseThrow().floor()) >= 0
                || (oldMark.isPresent() && position.compareTo(oldMark.get()) <= 0)) {
              keep.take(sent.addPresent(number, position, row, key, columns.columns()));
            }
          });
      sent.pairOff(
          keep, before.filter(mark -> !mark.query().key().equals(digests.key())).isPresent());
    }
    Spool fresh =
        before.isEmpty()
            ? fetched
            : fetched.only(
                number -> !tooOld.get(Math.toIntExact(number)) && !sent.isKnown(number),
                context.scratchFile());
    return new Increment(fresh, marks, before, after, lines, sent.changed());
  }

  private List<Column> keyOf(Schema columns, Column rising) {
    if (!options.key().isEmpty()) {
      return options.key().stream().map(columns::column).toList();
    }
    return columns
        .find("id")
        .or(
            () ->
                Optional.of(rising)
                    .filter(
                        column -> column.index() == 0 && column.type().kind() == Type.Kind.INTEGER))
        .stream()
        .toList();
  }

  private void readMark() throws IOException {
    Pool.of(marks, context)
        .run(
            "reading the mark in " + MarkTable.NAME,
            session -> {
              Optional<MarkTable> table =
                  context.isDryRun()
                      ? MarkTable.find(session, context.pipeline())
                      : Optional.of(MarkTable.createIfMissing(session, context.pipeline()));
              if (table.isPresent()) {
                before = table.get().read();
                table.get().readSent(sent::addSent);
              }
            });
    highest = before.map(Mark::value).orElse(null);
  }

  /** Nulls are asked for by themselves, since not every database uses an index for both at once. */
  private Spool fetch(Column rising, Scale scale) throws IOException {
    Function<Dialect, String> column = dialect -> "q." + dialect.quote(rising.name());
    if (before.isEmpty()) {
      return query.fetch(
          (sql, dialect) -> RisingQuery.of(sql).ordered("1 = 1", column.apply(dialect)), List.of());
    }
    if (query
            .fetch(
                (sql, dialect) -> RisingQuery.of(sql).where(column.apply(dialect) + " IS NULL"),
                List.of())
            .size()
        > 0) {
      throw hasNull(rising);
    }
    return query.fetch(
        (sql, dialect) ->
            RisingQuery.of(sql)
                .ordered(
                    column.apply(dialect)
                        + " >= CAST(? AS "
                        + dialect.declare(Type.of(scale.kind()), false)
                        + ")",
                    column.apply(dialect)),
        List.of(scale.bound(before.get().floor())));
  }

  private void findHighest(Spool fetched, Column rising, Scale scale) throws IOException {
    Predicate<BigDecimal> isFuture =
        scale.isAfter(
            OffsetDateTime.parse(context.placeholders().value("time:yyyy-MM-dd'T'HH:mm:ssxxx")));
    top = before.map(Mark::position).orElse(null);
    forEach(
        fetched,
        (number, row) -> {
          if (row.isNull(rising)) {
            throw hasNull(rising);
          }
          BigDecimal position = scale.position(row.text(rising));
          if (top == null || position.compareTo(top) > 0) {
            top = position;
            highest = row.text(rising);
          }
          if (!isFuture.test(position)) {
            reached = reached == null ? position : reached.max(position);
          }
        });
  }

  /** It never sinks, since the rows below it are forgotten. */
  private BigDecimal nextFloor(Scale scale) {
    Optional<BigDecimal> own =
        Optional.ofNullable(reached).map(position -> scale.below(position, options.lookBack()));
    return Stream.concat(own.stream(), before.map(Mark::floor).stream())
        .max(Comparator.naturalOrder())
        .orElse(BigDecimal.ZERO);
  }

  private static FailedException hasNull(Column rising) {
    return new FailedException(
        rising.name()
            + " is null in a row, which could never be known as sent; give it a value, or leave it"
            + " out in the query");
  }

  private static void forEach(Spool spool, RowReader reader) throws IOException {
    try (RecordReader rows = spool.open()) {
      long number = 0;
      for (Records records; (records = rows.next()) != null; ) {
        Batch batch = Batch.of(records, number);
        for (int row = 0; row < batch.size(); row++) {
          reader.take(number++, new Row(batch, row));
        }
      }
    }
  }
}
