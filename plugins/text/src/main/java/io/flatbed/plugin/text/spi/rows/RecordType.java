package io.flatbed.plugin.text.spi.rows;

import io.flatbed.api.data.Names;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * One of the types of record in a file.
 *
 * @param code how its records start
 * @param repeats what becomes of a second addendum of this type
 */
public record RecordType(String code, Role role, List<String> fields, Repeats repeats) {
  /** Checks that each field has a name of its own. */
  public RecordType {
    if (fields.stream().map(Names::key).distinct().count() < fields.size()) {
      throw new IllegalArgumentException("the record type " + code + " names a field twice");
    }
    if (repeats == Repeats.JOIN && role != Role.ADDENDUM) {
      throw new IllegalArgumentException(
          "repeats goes with an addendum, which " + code + " is not");
    }
  }

  /** The part that a type plays in the file. */
  public enum Role {
    FIRST,
    GROUP,
    DETAIL,
    GROUP_END,
    LAST,
    ADDENDUM
  }

  /** Whether a second addendum is a bad record, or has its values joined to those of the first. */
  public enum Repeats {
    REJECT,
    JOIN
  }

  /** Of the layouts for each {@link Role} in order, the one that is given. */
  public static <T> Map.Entry<Role, T> theOne(List<T> layouts, Predicate<T> given) {
    List<Role> roles =
        IntStream.range(0, layouts.size())
            .filter(index -> given.test(layouts.get(index)))
            .mapToObj(List.of(Role.values())::get)
            .toList();
    if (roles.size() != 1) {
      throw new IllegalArgumentException(
          "takes its fields, or just one of first, group, addendum, group-end and last with the"
              + " fields");
    }
    return Map.entry(roles.get(0), layouts.get(List.of(Role.values()).indexOf(roles.get(0))));
  }

  /** The position of a field, or -1. */
  int indexOf(String field) {
    return fields.indexOf(field);
  }
}
