package io.flatbed.plugin.text.spi.rows;

import static java.util.Objects.requireNonNullElse;

import io.flatbed.api.Context;
import io.flatbed.api.RecordReader;
import io.flatbed.api.problem.Spelling;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The types of record in a file, and the totals that they state. */
public record RecordTypes(
    List<RecordType> types, Map<String, Control> control, @Nullable RowPattern filler) {
  /** What the option {@code control} fills itself. */
  public static final String COUNT = "count";

  public static final String RECORDS = "records";
  public static final String SUM = "sum:";

  /** Checks that the types and totals fit together. */
  public RecordTypes {
    if (count(types, RecordType.Role.DETAIL) == 0
        || count(types, RecordType.Role.FIRST) > 1
        || count(types, RecordType.Role.LAST) > 1) {
      throw new IllegalArgumentException(
          "records needs a type for details, and may have one first and one last");
    }
    closers(types);
    List<String> stated =
        types.stream()
            .filter(
                type ->
                    type.role() != RecordType.Role.DETAIL
                        && type.role() != RecordType.Role.ADDENDUM)
            .flatMap(type -> type.fields().stream().map(field -> type.code() + "." + field))
            .toList();
    for (Map.Entry<String, Control> total : control.entrySet()) {
      if (!stated.contains(total.getKey())) {
        throw new IllegalArgumentException(
            "control names "
                + total.getKey()
                + ", which no header or trailer has; "
                + Spelling.hint(total.getKey(), stated));
      }
      for (String field : total.getValue().summed().toList()) {
        if (types.stream()
            .noneMatch(type -> type.role() == RecordType.Role.DETAIL && type.indexOf(field) >= 0)) {
          throw new IllegalArgumentException(
              "control asks for the sum of " + field + ", but no detail has that field");
        }
      }
      List<String> codes = types.stream().map(RecordType::code).toList();
      for (String code : total.getValue().count()) {
        if (!codes.contains(code)) {
          throw new IllegalArgumentException(
              "control counts "
                  + code
                  + ", which is no record type; "
                  + Spelling.hint(code, codes));
        }
      }
    }
  }

  /** For each type of group that has one, the type that closes it. */
  Map<RecordType, RecordType> closers() {
    return closers(types);
  }

  /**
   * A lone group-end closes the innermost group. Several pair with the groups before them as
   * brackets do.
   */
  private static Map<RecordType, RecordType> closers(List<RecordType> types) {
    boolean lone = count(types, RecordType.Role.GROUP_END) == 1;
    Deque<RecordType> open = new ArrayDeque<>();
    Map<RecordType, RecordType> closers = new HashMap<>();
    for (RecordType type :
        types.stream()
            .sorted(Comparator.comparing(type -> lone && type.role() == RecordType.Role.GROUP_END))
            .toList()) {
      if (type.role() == RecordType.Role.GROUP) {
        open.push(type);
      } else if (type.role() == RecordType.Role.GROUP_END) {
        if (open.isEmpty()) {
          throw new IllegalArgumentException(
              "the group-end "
                  + type.code()
                  + " has no group to close; declare the types in the order that a file has them");
        }
        closers.put(open.pop(), type);
      }
    }
    return closers;
  }

  private static long count(List<RecordType> types, RecordType.Role role) {
    return types.stream().filter(type -> type.role() == role).count();
  }

  /** The type with the longest code that a record starts with. */
  public Optional<RecordType> typeOf(String record) {
    return types.stream()
        .filter(type -> record.startsWith(type.code()))
        .max(Comparator.comparingInt(type -> type.code().length()));
  }

  /** Cuts a record of a known type into its fields, or says why it does not fit. */
  public interface Cutter {
    TextRow cut(TextRow record, RecordType type);
  }

  /** Reads the details of a file whose records, as given, start with their codes. */
  public RecordReader read(
      TextRows records, Cutter cutter, @Nullable String delimiter, Context context)
      throws IOException {
    try {
      TextRows unpadded =
          filler == null
              ? records
              : records.map(
                  record ->
                      filler.matches(record.fields(), requireNonNullElse(delimiter, ""))
                          ? null
                          : record);
      TypedFile file = new TypedFile(this, unpadded, cutter, context);
      return records.continuing(file::nextDetail).asRecords(file.columns(), delimiter);
    } catch (IOException | RuntimeException e) {
      records.close();
      throw e;
    }
  }

  List<RecordType> with(RecordType.Role role) {
    return types.stream().filter(type -> type.role() == role).toList();
  }

  /** The placeholders that a file's first record gives. */
  public Set<String> defines() {
    return with(RecordType.Role.FIRST).stream()
        .flatMap(type -> type.fields().stream().map(field -> type.code() + "." + field))
        .collect(Collectors.toSet());
  }
}
