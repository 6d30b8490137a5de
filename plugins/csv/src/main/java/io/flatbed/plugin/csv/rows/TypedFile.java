package io.flatbed.plugin.csv.rows;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.flatbed.api.Context;
import io.flatbed.api.data.Names;
import io.flatbed.api.problem.RejectedException;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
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
  /** A column of the details: a field of theirs, or of a group above them. */
  private record Output(
      String name, @Nullable RecordType group, Map<RecordType, Integer> positions) {}

  /** A header record, and the totals of the details since. */
  private record Opened(RecordType type, TextRow header, Totals totals) {}

  private final RecordTypes types;
  private final TextRows records;
  private final Context context;
  private final RecordTypes.Cutter cutter;
  private final List<Output> outputs = new ArrayList<>();
  private final List<RecordType> groupTypes;
  private final Totals whole;
  private final Deque<Opened> groups = new ArrayDeque<>();
  private @Nullable Opened first;
  private @Nullable Opened last;
  private long recordCount;
  private boolean ended;

  TypedFile(RecordTypes types, TextRows records, RecordTypes.Cutter cutter, Context context)
      throws IOException {
    this.types = types;
    this.records = records;
    this.cutter = cutter;
    this.context = context;
    groupTypes = types.with(RecordType.Role.GROUP);
    whole = new Totals(types, context);
    nameColumns();
    for (RecordType type : types.with(RecordType.Role.FIRST)) {
      TextRow record = records.next();
      if (record == null || !typeOf(record).equals(type)) {
        throw broken("the file does not start with its " + type.code() + " record");
      }
      TextRow header = whole(record, type);
      first = new Opened(type, header, whole);
      IntStream.range(0, type.fields().size())
          .forEach(
              field ->
                  context.define(
                      type.code() + "." + type.fields().get(field),
                      header.fields().get(field).strip()));
    }
  }

  List<String> columns() {
    return outputs.stream().map(Output::name).toList();
  }

  Optional<TextRow> nextDetail() throws IOException {
    for (TextRow record; !ended && (record = records.next()) != null; ) {
      RecordType type = typeOf(record);
      if (last != null || type.role() == RecordType.Role.FIRST) {
        throw broken(
            "the "
                + type.code()
                + " record on line "
                + record.line()
                + " is out of place, as where files were joined");
      }
      if (type.role() == RecordType.Role.DETAIL) {
        return Optional.of(detail(cutter.cut(record, type), type));
      }
      structure(whole(record, type), type);
    }
    if (!ended) {
      ended = true;
      end();
    }
    return Optional.empty();
  }

  private TextRow detail(TextRow row, RecordType type) {
    if (groups.size() < groupTypes.size()) {
      throw broken(
          "the detail on line "
              + row.line()
              + " has no "
              + groupTypes.get(groups.size()).code()
              + " record above it");
    }
    Map<String, BigDecimal> amounts = whole.amountsOf(row, type);
    whole.add(amounts);
    groups.forEach(group -> group.totals().add(amounts));
    List<String> fields = new ArrayList<>(outputs.size());
    for (Output output : outputs) {
      TextRow from =
          groups.stream()
              .filter(group -> group.type().equals(output.group()))
              .map(Opened::header)
              .findFirst()
              .orElse(row);
      int position =
          output
              .positions()
              .getOrDefault(requireNonNullElse(output.group(), type), Integer.MAX_VALUE);
      fields.add(position < from.fields().size() ? from.fields().get(position) : "");
    }
    fields.addAll(
        row.fields()
            .subList(Math.min(type.fields().size(), row.fields().size()), row.fields().size()));
    return new TextRow(row.line(), fields, row.problem());
  }

  /** Groups nest in the order of their types, and a group-end closes the innermost. */
  private void structure(TextRow row, RecordType type) {
    if (type.role() == RecordType.Role.LAST) {
      closeGroups(0);
      last = new Opened(type, row, whole);
      return;
    }
    int depth = type.role() == RecordType.Role.GROUP ? groupTypes.indexOf(type) : groupTypes.size();
    if (groups.size() < depth) {
      throw broken(
          "the "
              + type.code()
              + " record on line "
              + row.line()
              + " has no "
              + groupTypes.get(groups.size()).code()
              + " record above it");
    }
    if (type.role() == RecordType.Role.GROUP) {
      closeGroups(depth);
      groups.push(new Opened(type, row, whole.fresh()));
    } else {
      Opened group = groups.pop();
      check(group);
      check(new Opened(type, row, group.totals()));
    }
  }

  private void closeGroups(int depth) {
    for (RecordType closer : types.with(RecordType.Role.GROUP_END)) {
      if (groups.size() == groupTypes.size() && groups.size() > depth) {
        throw broken(
            "the group that starts on line "
                + groups.element().header().line()
                + " has no "
                + closer.code()
                + " record");
      }
    }
    while (groups.size() > depth) {
      check(groups.pop());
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
    Stream.of(first, last).filter(Objects::nonNull).forEach(this::check);
  }

  private void check(Opened stating) {
    stating.totals().check(stating.type(), stating.header(), recordCount);
  }

  private RecordType typeOf(TextRow record) {
    recordCount++;
    return types
        .typeOf(record.fields().get(0))
        .orElseThrow(
            () ->
                broken(
                    "line "
                        + record.line()
                        + " is of no known record type ("
                        + types.types().stream().map(RecordType::code).collect(joining(", "))
                        + ")"));
  }

  /** No allowance covers a header or trailer, since every detail depends on it. */
  private TextRow whole(TextRow record, RecordType type) {
    TextRow row = cutter.cut(record, type);
    if (row.problem() != null) {
      throw new RejectedException(
          "record-types",
          "the " + type.code() + " record on line " + row.line() + " " + row.problem().summary());
    }
    if (type.role() == RecordType.Role.FIRST || type.role() == RecordType.Role.LAST) {
      context.countAsContent(String.join(" ", row.fields()));
    }
    return row;
  }

  private void nameColumns() {
    Map<String, Output> byKey = new LinkedHashMap<>();
    for (RecordType type : types.with(RecordType.Role.DETAIL)) {
      type.fields()
          .forEach(
              field ->
                  byKey
                      .computeIfAbsent(
                          Names.key(field), key -> new Output(field, null, new HashMap<>()))
                      .positions()
                      .put(type, type.indexOf(field)));
    }
    for (RecordType type : groupTypes) {
      for (String field : type.fields()) {
        boolean taken = byKey.containsKey(Names.key(field));
        String name = taken ? type.code() + "." + field : field;
        // A first field of the same name is just the type's code again.
        if (!taken || type.indexOf(field) > 0) {
          byKey.put(Names.key(name), new Output(name, type, Map.of(type, type.indexOf(field))));
        }
      }
    }
    outputs.addAll(byKey.values());
  }

  private static RejectedException broken(String fact) {
    return new RejectedException("record-types", fact + "; ask for the file again");
  }
}
