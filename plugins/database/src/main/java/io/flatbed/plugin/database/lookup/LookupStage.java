package io.flatbed.plugin.database.lookup;

import static java.util.stream.Collectors.joining;

import io.flatbed.api.Context;
import io.flatbed.api.Stage;
import io.flatbed.api.data.Batch;
import io.flatbed.api.data.Cells;
import io.flatbed.api.data.CellsBuilder;
import io.flatbed.api.data.Column;
import io.flatbed.api.data.Row;
import io.flatbed.api.data.Schema;
import io.flatbed.api.problem.Problem;
import io.flatbed.api.problem.Rejects;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** A lookup for the rows of one input. */
final class LookupStage implements Stage {

  /**
   * Keeps the batches of a join small enough for the most matches, and large enough for one each.
   */
  private static final int FAN_OUT_OF_A_JOIN = 32;

  private final Lookup options;
  private final Reference reference;
  private final List<Column> keys;
  private final List<KeyConverter> converters = new ArrayList<>();
  private final List<Column> added = new ArrayList<>();
  private final Schema output;
  private final int mostMatches;
  private final Match nulls;

  LookupStage(
      Lookup options, Schema input, List<Column> keys, Reference reference, Context context) {
    this.options = options;
    this.reference = reference;
    this.keys = keys;
    keys.forEach(
        key ->
            converters.add(
                new KeyConverter(
                    key, reference.matched().get(converters.size()), reference.name(), context)));
    Schema schema = input;
    for (String name : options.take().keySet()) {
      schema =
          schema.with(
              name, reference.taken().get(added.size()), keys.stream().anyMatch(Column::absent));
      added.add(schema.column(name));
    }
    output = schema;
    nulls = Match.of(added.stream().map(column -> Cells.repeat(null, 1)).toArray(Cells[]::new), 0);

    mostMatches = options.several() == Lookup.Several.ALL ? Reference.MOST_MATCHES : 1;
  }

  @Override
  public Schema output() {
    return output;
  }

  @Override
  public boolean hasEffects() {
    return options.missing() == Lookup.Missing.CREATE;
  }

  /** Rows are made in the order in which their keys first come. */
  @Override
  public boolean isConcurrent() {
    return !hasEffects();
  }

  @Override
  public int fanOut() {
    return Math.min(mostMatches, FAN_OUT_OF_A_JOIN);
  }

  @Override
  public Batch apply(Batch batch, Rejects rejects) throws IOException {
    List<List<Match>> answers =
        batch.size() == 0
            ? List.of()
            : reference.ask(
                converters.stream().map(converter -> converter.convert(batch)).toList(),
                mostMatches + 1);
    CellsBuilder[] values =
        added.stream()
            .map(column -> new CellsBuilder(batch.size(), 8 * batch.size()))
            .toArray(CellsBuilder[]::new);
    IntStream.Builder rows = IntStream.builder();
    for (int row = 0; row < batch.size(); row++) {
      List<Match> matches = usable(answers.get(row), new Row(batch, row), rejects);
      for (int match = 0; match < Math.max(1, matches.size()); match++) {
        rows.add(row);
        (matches.isEmpty() ? nulls : matches.get(match)).addTo(values);
      }
    }
    Batch result = mostMatches == 1 ? batch : batch.select(rows.build().toArray());
    for (int column = 0; column < values.length; column++) {
      result = result.with(added.get(column), values[column].build());
    }
    return result;
  }

  /** The matches that a row takes; none if it is rejected. A key with a null looks up null. */
  private List<Match> usable(List<Match> matches, Row row, Rejects rejects) {
    if (matches.size() > mostMatches && options.several() != Lookup.Several.FIRST) {
      reject(
          row,
          "several-matches",
          "is in "
              + reference.name()
              + " more than "
              + (mostMatches == 1 ? "once" : mostMatches + " times")
              + "; remove the repeats there",
          rejects);
      return List.of();
    } else if (matches.isEmpty()
        && options.missing() != Lookup.Missing.EMPTY
        && keys.stream().noneMatch(row::isNull)) {
      reject(
          row,
          "no-match",
          "is not in "
              + reference.name()
              + (hasEffects()
                  ? ", which cannot hold it as it is; correct it"
                  : "; correct it, or have it added there"),
          rejects);
    }
    return matches.size() > mostMatches ? matches.subList(0, mostMatches) : matches;
  }

  private void reject(Row row, String code, String predicate, Rejects rejects) {
    rejects.reject(
        row.origin(),
        Problem.ofValue(
            keys.stream().map(Column::name).collect(joining(" and ")),
            keys.stream().map(row::text).collect(joining(", ")),
            code,
            predicate));
  }
}
