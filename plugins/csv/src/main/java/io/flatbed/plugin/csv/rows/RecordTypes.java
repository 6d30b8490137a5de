package io.flatbed.plugin.csv.rows;

import io.flatbed.api.Context;
import io.flatbed.api.RecordReader;
import io.flatbed.api.option.Template;
import io.flatbed.api.problem.Spelling;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The types of record in a file, and the totals that they state. */
public record RecordTypes(List<RecordType> types, Map<String, Template> control) {
  /** What the option {@code control} fills itself. */
  public static final String COUNT = "count";

  public static final String RECORDS = "records";
  public static final String SUM = "sum:";

  /** Checks that the types and totals fit together. */
  public RecordTypes {
    if (count(types, RecordType.Role.DETAIL) == 0
        || count(types, RecordType.Role.FIRST) > 1
        || count(types, RecordType.Role.LAST) > 1
        || count(types, RecordType.Role.GROUP_END)
            > Math.min(1, count(types, RecordType.Role.GROUP))) {
      throw new IllegalArgumentException(
          "records needs a type for details, and may have one first, one last, and with a group one"
              + " group-end");
    }
    List<String> stated =
        types.stream()
            .filter(type -> type.role() != RecordType.Role.DETAIL)
            .flatMap(type -> type.fields().stream().map(field -> type.code() + "." + field))
            .toList();
    for (Map.Entry<String, Template> total : control.entrySet()) {
      if (!stated.contains(total.getKey())) {
        throw new IllegalArgumentException(
            "control names "
                + total.getKey()
                + ", which no header or trailer has; "
                + Spelling.hint(total.getKey(), stated));
      }
      for (String sum : total.getValue().placeholders()) {
        if (sum.startsWith(SUM)
            && types.stream()
                .noneMatch(
                    type ->
                        type.role() == RecordType.Role.DETAIL
                            && type.indexOf(sum.substring(SUM.length())) >= 0)) {
          throw new IllegalArgumentException(
              "control asks for ${" + sum + "}, but no detail has that field");
        }
      }
    }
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
      TypedFile file = new TypedFile(this, records, cutter, context);
      return records.continuing(file::nextDetail).asRecords(file.columns(), delimiter);
    } catch (IOException | RuntimeException e) {
      records.close();
      throw e;
    }
  }

  List<RecordType> with(RecordType.Role role) {
    return types.stream().filter(type -> type.role() == role).toList();
  }
}
