package io.flatbed.plugin.unpivot;

import io.flatbed.api.data.Column;
import io.flatbed.api.data.Names;
import io.flatbed.api.data.Schema;
import io.flatbed.api.problem.Problem;
import io.flatbed.api.problem.RejectedException;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Finds the groups in a header. Every column must be kept or in a group, so that none is lost. */
final class GroupFinder {
  private static final Pattern SEPARATORS_AROUND = Pattern.compile("^[\\h_./-]+|[\\h_./-]++$");
  private static final int LONGEST_HEADER = 1000;

  private final Unpivot options;
  private final Schema input;
  private final Set<Column> unplaced;
  private final List<Problem> problems = new ArrayList<>();

  GroupFinder(Unpivot options, Schema input, List<Column> kept) {
    this.options = options;
    this.input = input;
    unplaced = new LinkedHashSet<>(input.columns());
    kept.forEach(unplaced::remove);
  }

  List<ColumnGroup> find() {
    List<ColumnGroup> groups =
        !options.groups().isEmpty()
            ? spelledOut()
            : options.values().size() == 1 ? oneColumnEach() : byName();
    groups.forEach(group -> group.columns().values().forEach(unplaced::remove));
    unplaced.forEach(
        column ->
            problems.add(
                Problem.inColumn(
                        column.name(),
                        "unknown-column",
                        "is neither a known column nor in a group of "
                            + String.join(", ", options.values())
                            + "; rename it")
                    .withAdvice("or add it to keep")));
    if (groups.isEmpty() && problems.isEmpty()) {
      problems.add(
          Problem.of("missing-column", "there are no columns to turn into rows; check the header"));
    }
    if (!problems.isEmpty()) {
      throw new RejectedException(problems);
    }
    return groups;
  }

  private List<ColumnGroup> spelledOut() {
    return options.groups().entrySet().stream()
        .map(
            group ->
                new ColumnGroup(
                    group.getKey(),
                    group.getValue().entrySet().stream()
                        .collect(
                            Collectors.toMap(
                                Map.Entry::getKey, value -> input.column(value.getValue())))))
        .toList();
  }

  private List<ColumnGroup> oneColumnEach() {
    return unplaced.stream()
        .map(column -> new ColumnGroup(column.name(), Map.of(options.values().get(0), column)))
        .toList();
  }

  private List<ColumnGroup> byName() {
    List<String> longestFirst =
        options.values().stream()
            .sorted(Comparator.comparingInt(value -> -Names.key(value).length()))
            .toList();
    Map<String, Integer> bareSoFar = new HashMap<>();
    Map<String, ColumnGroup> groups = new LinkedHashMap<>();
    for (Column column : List.copyOf(unplaced)) {
      for (String value : longestFirst) {
        Optional<String> rest = rest(column.name(), Names.key(value));
        if (rest.isPresent()) {
          String key =
              rest.get().isEmpty()
                  ? bareSoFar.merge(value, 1, Integer::sum).toString()
                  : rest.get();
          place(
              column,
              value,
              groups.computeIfAbsent(
                  Names.key(key), same -> new ColumnGroup(key, new HashMap<>())));
          break;
        }
      }
    }
    // "Sales Region" alone is no group called Region, but a column that only starts like a value.
    List<ColumnGroup> found =
        groups.values().stream()
            .filter(group -> group.columns().size() > 1 || isNumber(group.key()))
            .toList();
    return found.stream().allMatch(group -> isNumber(group.key()))
        ? found.stream().sorted(Comparator.comparing(group -> new BigInteger(group.key()))).toList()
        : found;
  }

  private void place(Column column, String value, ColumnGroup group) {
    Column rival = group.columns().putIfAbsent(value, column);
    if (rival != null) {
      unplaced.remove(column);
      problems.add(
          Problem.inColumn(
              column.name(),
              "repeated-column",
              "and "
                  + Problem.quote(rival.name())
                  + " are both "
                  + value
                  + " of group "
                  + group.key()
                  + "; rename one"));
    }
  }

  /** What is left of a header that starts or ends with a value's name. */
  private static Optional<String> rest(String header, String valueKey) {
    if (header.length() > LONGEST_HEADER || !Names.key(header).contains(valueKey)) {
      return Optional.empty();
    }
    for (int length = 1; length <= header.length(); length++) {
      int cut = header.length() - length;
      if (Names.key(header.substring(0, length)).equals(valueKey)) {
        return Optional.of(SEPARATORS_AROUND.matcher(header.substring(length)).replaceAll(""));
      } else if (Names.key(header.substring(cut)).equals(valueKey)) {
        return Optional.of(SEPARATORS_AROUND.matcher(header.substring(0, cut)).replaceAll(""));
      }
    }
    return Optional.empty();
  }

  private static boolean isNumber(String key) {
    return key.matches("\\d+");
  }
}
