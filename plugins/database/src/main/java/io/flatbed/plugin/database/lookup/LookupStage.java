package io.flatbed.plugin.database.lookup;

import static java.util.stream.Collectors.joining;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.flatbed.api.Context;
import io.flatbed.api.Stage;
import io.flatbed.api.data.Batch;
import io.flatbed.api.data.CellsBuilder;
import io.flatbed.api.data.Column;
import io.flatbed.api.data.Origin;
import io.flatbed.api.data.Schema;
import io.flatbed.api.problem.Problem;
import io.flatbed.api.problem.Rejects;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A lookup in one pass. It remembers recent answers, and asks its reference for the rest. */
final class LookupStage implements Stage {
  private static final long MOST_REMEMBERED_BYTES = 8 << 20;
  private static final int BYTES_PER_TEXT = 80;

  /**
   * Keeps the batches of a join small enough for the most matches, and large enough for one each.
   */
  private static final int FAN_OUT_OF_A_JOIN = 32;

  /** What all the inputs that share a reference have learned from it. */
  private static final class Remembered {
    private final Cache<List<String>, List<Reference.Match>> answers =
        Caffeine.newBuilder()
            .maximumWeight(MOST_REMEMBERED_BYTES)
            .weigher(LookupStage::bytesOf)
            .executor(Runnable::run)
            .build();
  }

  private final Lookup options;
  private final Reference reference;
  private final List<Column> keys;
  private final List<KeyConverter> converters = new ArrayList<>();
  private final List<Column> added = new ArrayList<>();
  private final Schema output;
  private final int mostMatches;
  private final Cache<List<String>, List<Reference.Match>> remembered;

  LookupStage(Lookup options, Schema input, List<Column> keys, Reference reference, Context context)
      throws IOException {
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
    remembered = context.stepScope().share(reference, Remembered.class, Remembered::new).answers;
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

  @Override
  public int fanOut() {
    return Math.min(mostMatches, FAN_OUT_OF_A_JOIN);
  }

  @Override
  public Batch apply(Batch batch, Rejects rejects) throws IOException {
    List<List<String>> keyOfRow =
        IntStream.range(0, batch.size()).mapToObj(row -> key(batch, row)).toList();
    Map<List<String>, List<Reference.Match>> answers = answers(batch, keyOfRow);
    List<CellsBuilder> values =
        added.stream().map(column -> new CellsBuilder(batch.size(), 8 * batch.size())).toList();
    IntStream.Builder rows = IntStream.builder();
    for (int row = 0; row < batch.size(); row++) {
      List<String> key = keyOfRow.get(row);
      List<Reference.Match> matches =
          usable(answers.getOrDefault(key, List.of()), key, batch.origin(row), rejects);
      for (int match = 0; match < Math.max(1, matches.size()); match++) {
        rows.add(row);
        for (int column = 0; column < values.size(); column++) {
          values
              .get(column)
              .add(matches.isEmpty() ? null : matches.get(match).values().get(column));
        }
      }
    }
    Batch result = mostMatches == 1 ? batch : batch.select(rows.build().toArray());
    for (int column = 0; column < values.size(); column++) {
      result = result.with(added.get(column), values.get(column).build());
    }
    return result;
  }

  /** The matches that a row takes; none if it is rejected. */
  private List<Reference.Match> usable(
      List<Reference.Match> matches, List<String> key, Origin origin, Rejects rejects) {
    if (matches.size() > mostMatches && options.several() != Lookup.Several.FIRST) {
      reject(
          origin,
          key,
          "several-matches",
          "is in "
              + reference.name()
              + " more than "
              + (mostMatches == 1 ? "once" : mostMatches + " times")
              + "; remove the repeats there",
          rejects);
      return List.of();
    } else if (matches.isEmpty() && !key.isEmpty() && options.missing() != Lookup.Missing.EMPTY) {
      reject(
          origin,
          key,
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

  private Map<List<String>, List<Reference.Match>> answers(Batch batch, List<List<String>> keyOfRow)
      throws IOException {
    Map<List<String>, List<Reference.Match>> answers =
        new HashMap<>(remembered.getAllPresent(keyOfRow));
    Set<List<String>> unknown = new LinkedHashSet<>();
    Batch firsts =
        batch.filter(
            row ->
                !keyOfRow.get(row).isEmpty()
                    && !answers.containsKey(keyOfRow.get(row))
                    && unknown.add(keyOfRow.get(row)));
    if (firsts.size() > 0) {
      Iterator<List<Reference.Match>> asked =
          reference
              .ask(
                  converters.stream().map(converter -> converter.convert(firsts)).toList(),
                  mostMatches + 1)
              .iterator();
      for (List<String> key : unknown) {
        List<Reference.Match> matches = asked.next();
        answers.put(key, matches);
        remembered.put(key, matches);
      }
    }
    return answers;
  }

  private static int bytesOf(List<String> key, List<Reference.Match> matches) {
    return Stream.concat(key.stream(), matches.stream().flatMap(match -> match.values().stream()))
        .mapToInt(text -> BYTES_PER_TEXT + 2 * String.valueOf(text).length())
        .sum();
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
