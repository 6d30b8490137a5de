package io.flatbed.plugin.text.spi.rows;

import static java.util.stream.Collectors.joining;

import io.flatbed.api.Context;
import io.flatbed.api.problem.Problem;
import io.flatbed.api.problem.RejectedException;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Follows a file of several record types, and rejects it unless it is whole and its totals match.
 */
final class TypedFile {
  private static final Problem REPEATED_ADDENDUM =
      Problem.of("repeated-addendum", "is one addendum too many for its detail; remove it")
          .withAdvice("if a detail may have several, set repeats: join on the type");

  private record Typed(RecordType type, TextRow row) {}

  /** A header record, and the totals since. */
  private record Opened(Typed header, Totals totals) {}

  private final RecordTypes types;
  private final TextRows records;
  private final Context context;
  private final RecordTypes.Cutter cutter;
  private final DetailColumns columns;
  private final Measures measures;
  private final List<RecordType> groupTypes;
  private final Map<RecordType, RecordType> closers;
  private final Totals whole;
  private final Deque<Opened> groups = new ArrayDeque<>();
  private @Nullable Typed first;
  private @Nullable Typed last;
  private @Nullable Typed ahead;
  private long recordCount;
  private boolean afterDetail;
  private boolean ended;

  TypedFile(RecordTypes types, TextRows records, RecordTypes.Cutter cutter, Context context)
      throws IOException {
    this.types = types;
    this.records = records;
    this.cutter = cutter;
    this.context = context;
    groupTypes = types.with(RecordType.Role.GROUP);
    closers = types.closers();
    columns = new DetailColumns(types);
    for (RecordType type : types.with(RecordType.Role.FIRST)) {
      first = next();
      if (first == null || !first.type().equals(type)) {
        throw broken("the file does not start with its " + type.code() + " record");
      }
      requireWhole(first);
      for (String field : type.fields()) {
        context.define(
            type.code() + "." + field, first.row().fields().get(type.indexOf(field)).strip());
      }
    }
    measures = new Measures(types, columns.names(), context);
    whole = new Totals(types, measures, context);
    if (first != null) {
      count(first, null);
    }
  }

  List<String> columns() {
    return columns.names();
  }

  Optional<TextRow> nextDetail() throws IOException {
    for (Typed record; !ended && (record = next()) != null; ) {
      RecordType.Role role = record.type().role();
      if (last != null || role == RecordType.Role.FIRST) {
        throw broken(place(record) + " is out of place, as where files were joined");
      }
      if (role == RecordType.Role.DETAIL) {
        return Optional.of(detail(record));
      }
      if (role == RecordType.Role.ADDENDUM) {
        return Optional.of(spareAddendum(record));
      }
      afterDetail = false;
      requireWhole(record);
      structure(record);
    }
    if (!ended) {
      ended = true;
      end();
    }
    return Optional.empty();
  }

  private TextRow detail(Typed detail) throws IOException {
    requireGroups(groupTypes.size(), detail);
    afterDetail = true;
    Map<RecordType, TextRow> others = new HashMap<>();
    groups.forEach(group -> others.put(group.header().type(), group.header().row()));
    TextRow own = detail.row();
    Typed below = next();
    for (; below != null && adds(below.type(), others); below = next()) {
      Problem misfit = below.row().problem();
      own =
          misfit == null
              ? own
              : own.with(misfit.after("has an addendum on line " + below.row().line() + " that "));
      others.merge(below.type(), below.row(), this::joined);
      count(below, null);
    }
    ahead = below;
    TextRow row = columns.row(detail.type(), own, others);
    count(detail, row);
    return row;
  }

  private static boolean adds(RecordType type, Map<RecordType, TextRow> had) {
    return type.role() == RecordType.Role.ADDENDUM
        && (type.repeats() == RecordType.Repeats.JOIN || !had.containsKey(type));
  }

  private TextRow joined(TextRow before, TextRow more) {
    List<String> fields =
        IntStream.range(0, Math.min(before.fields().size(), more.fields().size()))
            .mapToObj(
                field -> (before.fields().get(field) + " " + more.fields().get(field)).strip())
            .toList();
    if (fields.stream().mapToLong(String::length).sum() > context.limits().recordSize().bytes()) {
      throw new RejectedException(
          "record-too-long",
          "the addenda from line "
              + before.line()
              + " on are together longer than "
              + context.limits().recordSize(),
          "raise limits.record-size if that is right");
    }
    return new TextRow(before.line(), fields, null);
  }

  /** It has none of its detail's values, or correcting it would load that detail again. */
  private TextRow spareAddendum(Typed addendum) {
    if (!afterDetail) {
      throw broken(place(addendum) + " has no detail above it");
    }
    count(addendum, null);
    return columns.row(addendum.type(), addendum.row().with(REPEATED_ADDENDUM), Map.of());
  }

  /**
   * Groups nest in the order of their types. One that no type closes ends where the next begins.
   */
  private void structure(Typed record) {
    RecordType type = record.type();
    if (type.role() == RecordType.Role.LAST) {
      closeGroups(0);
      count(record, null);
      last = record;
    } else if (type.role() == RecordType.Role.GROUP) {
      requireGroups(groupTypes.indexOf(type), record);
      closeGroups(groupTypes.indexOf(type));
      groups.push(new Opened(record, new Totals(types, measures, context)));
      count(record, null);
    } else {
      int depth = 1 + groupTypes.stream().map(closers::get).toList().indexOf(type);
      requireGroups(depth, record);
      closeGroups(depth);
      count(record, null);
      Opened group = groups.pop();
      check(group.header(), group.totals());
      check(record, group.totals());
    }
  }

  private void requireGroups(int depth, Typed record) {
    if (groups.size() < depth) {
      throw broken(
          place(record) + " has no " + groupTypes.get(groups.size()).code() + " record above it");
    }
  }

  private void closeGroups(int depth) {
    while (groups.size() > depth) {
      Opened group = groups.pop();
      RecordType closer = closers.get(group.header().type());
      if (closer != null) {
        throw broken(
            "the group that starts on line "
                + group.header().row().line()
                + " has no "
                + closer.code()
                + " record");
      }
      check(group.header(), group.totals());
    }
  }

  private void end() {
    for (RecordType type : types.with(RecordType.Role.LAST)) {
      if (last == null) {
        throw broken(
            "the file does not end with its "
                + type.code()
                + " record, and may have been cut short");
      }
    }
    closeGroups(0);
    Stream.of(first, last).filter(Objects::nonNull).forEach(stating -> check(stating, whole));
  }

  private void count(Typed record, @Nullable TextRow row) {
    Map<Measures.Measure, BigDecimal> amounts =
        measures.amountsOf(record.row(), record.type(), row);
    whole.add(amounts);
    groups.forEach(group -> group.totals().add(amounts));
  }

  private void check(Typed stating, Totals totals) {
    totals.check(stating.type(), stating.row(), recordCount);
  }

  private @Nullable Typed next() throws IOException {
    Typed early = ahead;
    ahead = null;
    TextRow record = early == null ? records.next() : null;
    if (record == null) {
      return early;
    }
    recordCount++;
    RecordType type =
        types
            .typeOf(record.fields().get(0))
            .orElseThrow(
                () ->
                    broken(
                        "line "
                            + record.line()
                            + " is of no known record type ("
                            + types.types().stream().map(RecordType::code).collect(joining(", "))
                            + ")"));
    return new Typed(type, cutter.cut(record, type));
  }

  /** No allowance covers a header or trailer, since every detail depends on it. */
  private void requireWhole(Typed record) {
    Problem misfit = record.row().problem();
    if (misfit != null) {
      throw new RejectedException(
          List.of(
              Problem.of("record-types", place(record) + " " + misfit.summary())
                  .withAdvice(misfit.advice())));
    }
    if (record.type().role() == RecordType.Role.FIRST
        || record.type().role() == RecordType.Role.LAST) {
      context.countAsContent(String.join(" ", record.row().fields()));
    }
  }

  private static String place(Typed record) {
    return "the " + record.type().code() + " record on line " + record.row().line();
  }

  private static RejectedException broken(String fact) {
    return new RejectedException("record-types", fact + "; ask for the file again");
  }
}
