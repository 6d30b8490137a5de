package io.flatbed.core.reject;

import io.flatbed.api.data.Names;
import io.flatbed.api.problem.Problem;
import io.flatbed.engine.Amendments;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;

/** Takes the {@code _problems} of a reject file apart again. */
final class ReasonReader {
  /**
   * One reason.
   *
   * @param column the one that it names, or empty
   * @param cell the place of that column's cell, if it is among the sender's
   * @param predicate what follows the column and the value
   */
  record Parts(String words, String column, OptionalInt cell, String predicate) {}

  private static final int MOST_NAMES = 10_000;

  private final Map<String, Integer> cellsByKey = new HashMap<>();
  private final Map<String, OptionalInt> cellsByName = new HashMap<>();

  ReasonReader(List<String> headers, List<Amendments.Rename> aliases) {
    for (Amendments.Rename alias : aliases) {
      if (alias.column() != null && headers.contains(alias.header())) {
        cellsByKey.put(Names.key(alias.column()), headers.indexOf(alias.header()));
      }
    }
    for (int cell = 0; cell < headers.size(); cell++) {
      cellsByKey.putIfAbsent(Names.key(headers.get(cell)), cell);
    }
  }

  /** A bar inside a quoted value parts nothing. */
  synchronized List<Parts> read(String problems, List<String> cells) {
    List<Parts> reasons = new ArrayList<>();
    for (int start = 0; start < problems.length(); ) {
      int colon = problems.indexOf(": ", start);
      String name = colon < 0 ? "" : problems.substring(start, colon);
      OptionalInt cell = cellOf(name);
      String column = cell.isPresent() || name.indexOf(' ') < 0 ? name : "";
      int predicate = column.isEmpty() ? start : colon + 2;
      String quote =
          cell.isPresent() ? Problem.quote(cells.get(cell.getAsInt()).strip()) + " " : "";
      predicate += problems.startsWith(quote, predicate) ? quote.length() : 0;
      int bar = problems.indexOf(RejectFile.BETWEEN_REASONS, predicate);
      int end = bar < 0 ? problems.length() : bar;
      reasons.add(
          new Parts(
              problems.substring(start, end), column, cell, problems.substring(predicate, end)));
      start = end + RejectFile.BETWEEN_REASONS.length();
    }
    return reasons;
  }

  private OptionalInt cellOf(String name) {
    if (cellsByName.size() > MOST_NAMES) {
      cellsByName.clear();
    }
    return cellsByName.computeIfAbsent(
        name,
        any -> {
          Integer cell = name.isEmpty() ? null : cellsByKey.get(Names.key(name));
          return cell == null ? OptionalInt.empty() : OptionalInt.of(cell);
        });
  }
}
