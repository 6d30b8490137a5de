package io.flatbed.plugin.text.spi.rows;

import io.flatbed.api.data.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The columns of a file's details: their own fields, and those of their addenda and of the groups
 * above them.
 */
final class DetailColumns {
  /** A column, and where each type that has it has it. */
  private record Output(String name, Map<RecordType, Integer> positions) {}

  private final List<Output> outputs;

  DetailColumns(RecordTypes types) {
    Map<String, Output> byKey = new LinkedHashMap<>();
    for (RecordType type : types.with(RecordType.Role.DETAIL)) {
      type.fields()
          .forEach(
              field ->
                  byKey
                      .computeIfAbsent(Names.key(field), key -> new Output(field, new HashMap<>()))
                      .positions()
                      .put(type, type.indexOf(field)));
    }
    for (RecordType type :
        Stream.of(RecordType.Role.GROUP, RecordType.Role.ADDENDUM)
            .flatMap(role -> types.with(role).stream())
            .toList()) {
      for (String field : type.fields()) {
        boolean taken = byKey.containsKey(Names.key(field));
        String name = taken ? type.code() + "." + field : field;
        // A first field of the same name is just the type's code again.
        if (!taken || type.indexOf(field) > 0) {
          byKey.put(Names.key(name), new Output(name, Map.of(type, type.indexOf(field))));
        }
      }
    }
    outputs = List.copyOf(byKey.values());
  }

  List<String> names() {
    return outputs.stream().map(Output::name).toList();
  }

  /**
   * The row of a record, with the others that belong to it. Fields that it has too many come last.
   */
  TextRow row(RecordType type, TextRow record, Map<RecordType, TextRow> others) {
    List<String> fields = new ArrayList<>(outputs.size());
    for (Output output : outputs) {
      String value = "";
      for (Map.Entry<RecordType, Integer> place : output.positions().entrySet()) {
        TextRow from =
            place.getKey().code().equals(type.code()) ? record : others.get(place.getKey());
        if (from != null && place.getValue() < from.fields().size()) {
          value = from.fields().get(place.getValue());
        }
      }
      fields.add(value);
    }
    fields.addAll(
        record
            .fields()
            .subList(
                Math.min(type.fields().size(), record.fields().size()), record.fields().size()));
    return new TextRow(record.line(), fields, record.problem());
  }
}
