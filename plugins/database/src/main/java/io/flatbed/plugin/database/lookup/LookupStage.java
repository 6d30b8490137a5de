package io.flatbed.plugin.database.lookup;

import static java.util.stream.Collectors.joining;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.flatbed.api.Context;
import io.flatbed.api.Stage;
import io.flatbed.api.convert.Conversion;
import io.flatbed.api.convert.Converter;
import io.flatbed.api.data.Batch;
import io.flatbed.api.data.Cells;
import io.flatbed.api.data.CellsBuilder;
import io.flatbed.api.data.Column;
import io.flatbed.api.data.Origin;
import io.flatbed.api.data.Schema;
import io.flatbed.api.problem.Problem;
import io.flatbed.api.problem.RejectedException;
import io.flatbed.api.problem.Rejects;
import io.flatbed.plugin.database.spi.ColumnType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A lookup in one pass. It remembers recent answers, and asks the table for the rest. */
final class LookupStage implements Stage {
  private static final long MOST_REMEMBERED_BYTES = 8 << 20;
  private static final int BYTES_PER_TEXT = 80;

  private final Lookup options;
  private final TableProbe probe;
  private final List<Column> keys;
  private final List<Converter> converters = new ArrayList<>();
  private final List<Column> added = new ArrayList<>();
  private final Schema output;
  private final Cache<List<String>, TableProbe.Answer> remembered =
      Caffeine.newBuilder()
          .maximumWeight(MOST_REMEMBERED_BYTES)
          .weigher(LookupStage::bytesOf)
          .executor(Runnable::run)
          .build();

  LookupStage(Lookup options, Schema input, TableProbe probe, Context context) {
    this.options = options;
    this.probe = probe;
    keys = options.match().values().stream().map(input::column).toList();
    for (Column key : keys) {
      ColumnType type = probe.matched().get(converters.size()).type();
      converters.add(
          context.converter(
              key,
              Conversion.strict(
                  key.name(), type.holds(), options.table().toString(), type.restrictions())));
    }
    Schema schema = input;
    for (String name : options.take().keySet()) {
      schema =
          schema.with(
              name, probe.taken().get(added.size()), keys.stream().anyMatch(Column::absent));
      added.add(schema.column(name));
    }
    output = schema;
  }

  @Override
  public Schema output() {
    return output;
  }

  @Override
  public Batch apply(Batch batch, Rejects rejects) throws IOException {
    List<List<String>> keyOfRow =
        IntStream.range(0, batch.size()).mapToObj(row -> key(batch, row)).toList();
    Map<List<String>, TableProbe.Answer> answers = answers(batch, keyOfRow);
    List<CellsBuilder> values =
        added.stream().map(column -> new CellsBuilder(batch.size(), 8 * batch.size())).toList();
    for (int row = 0; row < batch.size(); row++) {
      List<String> key = keyOfRow.get(row);
      TableProbe.Answer answer = answers.getOrDefault(key, TableProbe.Answer.NONE);
      if (answer.matches() > 1) {
        reject(
            batch.origin(row),
            key,
            "several-matches",
            "is in " + options.table() + " more than once; remove the repeats there",
            rejects);
      } else if (answer.matches() == 0
          && !key.isEmpty()
          && options.missing() == Lookup.Missing.REJECT) {
        reject(
            batch.origin(row),
            key,
            "no-match",
            "is not in " + options.table() + "; correct it, or have it added there",
            rejects);
      }
      for (int column = 0; column < values.size(); column++) {
        values.get(column).add(answer.matches() == 1 ? answer.values().get(column) : null);
      }
    }
    Batch result = batch;
    for (int column = 0; column < values.size(); column++) {
      result = result.with(added.get(column), values.get(column).build());
    }
    return result;
  }

  /** A row's key; empty if a part of it is null, which looks up null. */
  private List<String> key(Batch batch, int row) {
    List<String> key = new ArrayList<>(keys.size());
    for (Column column : keys) {
      if (batch.cells(column).isNull(row)) {
        return List.of();
      }
      key.add(batch.cells(column).text(row));
    }
    return key;
  }

  private Map<List<String>, TableProbe.Answer> answers(Batch batch, List<List<String>> keyOfRow)
      throws IOException {
    Map<List<String>, TableProbe.Answer> answers =
        new HashMap<>(remembered.getAllPresent(keyOfRow));
    Set<List<String>> unknown = new LinkedHashSet<>();
    Batch firsts =
        batch.filter(
            row ->
                !keyOfRow.get(row).isEmpty()
                    && !answers.containsKey(keyOfRow.get(row))
                    && unknown.add(keyOfRow.get(row)));
    if (firsts.size() > 0) {
      Iterator<TableProbe.Answer> asked =
          probe
              .ask(converters.stream().map(converter -> holdable(converter, firsts)).toList())
              .iterator();
      for (List<String> key : unknown) {
        TableProbe.Answer answer = asked.next();
        answers.put(key, answer);
        remembered.put(key, answer);
      }
    }
    return answers;
  }

  private static int bytesOf(List<String> key, TableProbe.Answer answer) {
    return Stream.concat(key.stream(), answer.values().stream())
        .mapToInt(text -> BYTES_PER_TEXT + 2 * String.valueOf(text).length())
        .sum();
  }

  /**
   * A value that the table's column could not hold is in no row of it, so null is asked for. One
   * that could be read in two ways might be, and rejects the delivery rather than pass for missing.
   */
  private static Cells holdable(Converter converter, Batch keys) {
    CellsBuilder cells = new CellsBuilder(keys.size(), 16 * keys.size());
    BitSet unfit = new BitSet();
    Cells converted =
        converter.convert(
            Batch.of(keys.columns()),
            (origin, problem) -> {
              if (problem.code().startsWith("ambiguous")) {
                throw new RejectedException(List.of(problem));
              }
              unfit.set((int) origin.record());
            });
    for (int row = 0; row < keys.size(); row++) {
      cells.add(unfit.get(row) ? null : converted.textOrNull(row));
    }
    return cells.build();
  }

  private void reject(
      Origin origin, List<String> key, String code, String predicate, Rejects rejects) {
    rejects.reject(
        origin,
        Problem.ofValue(
            keys.stream().map(Column::name).collect(joining(" and ")),
            String.join(", ", key),
            code,
            predicate));
  }
}
