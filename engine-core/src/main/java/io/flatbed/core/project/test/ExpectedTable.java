package io.flatbed.core.project.test;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.LinkedHashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.collect.Multisets;
import io.flatbed.api.data.Names;
import io.flatbed.api.problem.Spelling;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/** Compares the columns that a CSV file names with a table's, in any order of rows. */
final class ExpectedTable {
  private static final int MOST_SHOWN = 10;

  private ExpectedTable() {}

  /** Both texts have a header. Nothing if they agree. */
  static Optional<String> difference(String expected, String actual) throws IOException {
    List<List<String>> wanted = rows(expected);
    List<List<String>> found = rows(actual);
    if (wanted.isEmpty()) {
      return Optional.of("is empty; give it a header");
    }
    List<String> columns = found.get(0).stream().map(Names::key).toList();
    List<Integer> picked =
        wanted.get(0).stream().map(name -> columns.indexOf(Names.key(name))).toList();
    if (picked.contains(-1)) {
      String name = wanted.get(0).get(picked.indexOf(-1));
      return Optional.of(
          "the table has no column " + name + "; " + Spelling.hint(name, found.get(0)));
    }
    Multiset<List<String>> wantedRows = LinkedHashMultiset.create(wanted.subList(1, wanted.size()));
    Multiset<List<String>> foundRows = LinkedHashMultiset.create();
    found.stream().skip(1).forEach(row -> foundRows.add(picked.stream().map(row::get).toList()));
    return wantedRows.equals(foundRows)
        ? Optional.empty()
        : Optional.of(
            "the table has other rows (- expected, + found)\n  "
                + CSVFormat.DEFAULT.format(wanted.get(0).toArray())
                + lines("-", Multisets.difference(wantedRows, foundRows))
                + lines("+", Multisets.difference(foundRows, wantedRows)));
  }

  private static String lines(String sign, Multiset<List<String>> rows) {
    return rows.stream()
            .limit(MOST_SHOWN)
            .map(row -> "\n" + sign + " " + CSVFormat.DEFAULT.format(row.toArray()))
            .collect(joining())
        + (rows.size() > MOST_SHOWN
            ? "\n" + sign + " and " + (rows.size() - MOST_SHOWN) + " more"
            : "");
  }

  /** In one column, an empty line is a row. */
  private static List<List<String>> rows(String text) throws IOException {
    try (CSVParser csv =
        CSVFormat.RFC4180.parse(new StringReader(text.replaceFirst("^\uFEFF", "")))) {
      List<List<String>> rows = csv.stream().map(CSVRecord::toList).toList();
      return rows.stream()
          .filter(row -> rows.get(0).size() == 1 || !row.equals(List.of("")))
          .toList();
    } catch (UncheckedIOException e) {
      throw requireNonNull(e.getCause());
    }
  }
}
