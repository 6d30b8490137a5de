package io.flatbed.core.delivery;

import static java.util.Objects.requireNonNull;

import com.google.common.io.Closer;
import io.flatbed.api.commit.TableEffect;
import io.flatbed.api.commit.Transaction;
import io.flatbed.api.data.Records;
import io.flatbed.api.option.Placeholders;
import io.flatbed.api.problem.RejectedException;
import io.flatbed.api.report.Outcome;
import io.flatbed.core.commit.StagedFiles;
import io.flatbed.core.config.Part;
import io.flatbed.core.config.Pipeline;
import io.flatbed.core.history.History;
import io.flatbed.core.history.HistoryEntry;
import io.flatbed.core.ledger.CorrectedLines;
import io.flatbed.core.ledger.TargetDatabase;
import io.flatbed.core.reject.ReturnedRejects;
import io.flatbed.engine.Amendments;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.ObjLongConsumer;

/**
 * A returned reject file in one reading: what it takes from the input that it corrects, and what it
 * must not do.
 */
final class Corrections implements ReturnedRejects.Past {
  /** What stands between a delivery's id and the number of one of its several inputs. */
  private static final String INPUT = "/";

  private record Corrected(HistoryEntry entry, HistoryEntry.Input input, CorrectedLines lines) {}

  private final Pipeline pipeline;
  private final History history;
  private final TargetDatabase database;
  private final Delivery delivery;
  private final ObjLongConsumer<ReturnedRejects.Place> places;
  private final Map<String, Corrected> byOrigin = new LinkedHashMap<>();
  private long repeats;

  Corrections(
      Pipeline pipeline,
      History history,
      TargetDatabase database,
      Delivery delivery,
      ObjLongConsumer<ReturnedRejects.Place> places) {
    this.pipeline = pipeline;
    this.history = history;
    this.database = database;
    this.delivery = delivery;
    this.places = places;
  }

  /** What the reject file of an input names as its origin. */
  static String originOf(Delivery delivery, PartInput input) {
    return delivery.inputs().areSeveral() ? delivery.id() + INPUT + numberOf(input) : delivery.id();
  }

  static String numberOf(PartInput input) {
    return Integer.toString(input.index + 1);
  }

  @Override
  public Optional<Outcome> outcomeOf(String origin) throws IOException {
    int split = origin.indexOf(INPUT);
    String number = split < 0 ? "" : origin.substring(split + 1);
    Optional<HistoryEntry> found = history.find(split < 0 ? origin : origin.substring(0, split));
    if (found.isEmpty() || found.get().report().outcome() != Outcome.PARTIAL) {
      return found.map(entry -> entry.report().outcome());
    }
    HistoryEntry entry = inDatabase(found.get());
    Optional<HistoryEntry.Input> input = entry.input(number);
    if (input.isEmpty()) {
      return Optional.empty();
    }
    if (first().filter(first -> !first.input().isReadLike(input.get())).isPresent()) {
      throw new RejectedException(
          "reject-file",
          "this file corrects deliveries whose names or header records differ; send each one's"
              + " reject file by itself");
    }
    String inDatabase = entry.report().delivery() + (split < 0 ? "" : INPUT + number);
    byOrigin.put(
        origin,
        new Corrected(
            entry,
            input.get(),
            new CorrectedLines(pipeline.workspace().state(), inDatabase, database)));
    return Optional.of(Outcome.PARTIAL);
  }

  /** The delivery itself or, if the database lost it, the one that loaded its file again. */
  private HistoryEntry inDatabase(HistoryEntry partial) throws IOException {
    String id = partial.report().delivery();
    if (partial.report().tables().isEmpty() || database.has(id)) {
      return partial;
    }
    for (HistoryEntry again :
        history.latestLoads(
            entry ->
                entry.report().outcome() == Outcome.PARTIAL
                    && entry.report().counts().equals(partial.report().counts())
                    && entry.content() != null
                    && entry.content().equals(partial.content())
                    && entry.asOneInput().isReadLike(partial.asOneInput()),
            1)) {
      if (database.has(again.report().delivery())) {
        return again;
      }
    }
    throw new RejectedException(
        "reject-file",
        "the database does not have delivery "
            + id
            + ", which this file corrects; load the whole original first");
  }

  @Override
  public boolean isCorrected(ReturnedRejects.Place place) {
    boolean again = requireNonNull(byOrigin.get(place.delivery())).lines().contains(place.line());
    repeats += again ? 1 : 0;
    return again;
  }

  @Override
  public void read(ReturnedRejects.Place place, long line) {
    places.accept(place, line);
  }

  /** What the first record names as its origin. */
  Optional<String> origin() {
    return byOrigin.keySet().stream().findFirst();
  }

  /** The id of the delivery that is corrected. */
  Optional<String> corrected() {
    return first().map(first -> first.entry().report().delivery());
  }

  /** The part that read the corrected input. */
  Part part() {
    if (pipeline.parts().size() == 1 || first().isEmpty()) {
      return pipeline.parts().get(0);
    }
    return pipeline.parts().stream()
        .filter(part -> part.key().equals(first().orElseThrow().input().part()))
        .findFirst()
        .orElseThrow(
            () ->
                new RejectedException(
                    "reject-file",
                    "the feed no longer reads the file that this one corrects as it did; ask"
                        + " whoever runs it",
                    "give that part its entry, source and tables back"));
  }

  /** The placeholders that the records had when they were first read. */
  Map<String, String> inherited() {
    Map<String, String> values =
        new TreeMap<>(first().map(first -> first.input().values()).orElse(Map.of()));
    corrected().ifPresent(id -> values.put(Placeholders.CORRECTS, id));
    return values;
  }

  /** The headers that a person left out of it. */
  List<Amendments.Rename> leftOut() {
    return first().map(first -> first.entry().submitted()).stream()
        .flatMap(submitted -> submitted.renames().stream())
        .filter(rename -> rename.column() == null)
        .toList();
  }

  /**
   * A reject file that is handed in for one delivery must be that one's, or be of what that one
   * corrected.
   */
  void requireOf(String mended) throws IOException {
    String named = origin().orElse(mended).replaceFirst(INPUT + ".*", "");
    if (!named.equals(mended)
        && !named.equals(history.require(mended).values().get(Placeholders.CORRECTS))) {
      throw new RejectedException(
          "reject-file",
          "this is the reject file of another delivery, " + named + "; send it back there");
    }
  }

  Optional<String> delimiter() {
    return first().map(first -> first.input().delimiter());
  }

  /** Called once all are read, and before a table is merged. */
  void requireSomethingToAdd(long records) {
    if (!part().tables(TableEffect.Kind.REPLACES).isEmpty()) {
      throw new RejectedException(
          "would-replace",
          "corrections would replace the rows that loaded; correct the original file, and send all"
              + " of it again");
    }
    if (records > 0 && repeats == records) {
      throw new RejectedException(
          ReturnedRejects.CORRECTED_BEFORE,
          "all of these records have been corrected and loaded before; to change them again, ask"
              + " whoever runs this feed");
    }
  }

  /** Called once the sinks are finished. */
  void requireNothingUndone(PassState pass) throws IOException {
    for (Path file : pass.files.displaced()) {
      if (history
          .writerOf(file.toString())
          .filter(writer -> writer.report().counts().loaded() == 0)
          .isEmpty()) {
        throw new RejectedException(
            "would-replace",
            "corrections would replace " + file + ", which holds rows that loaded",
            "put ${delivery} in the sink's path or, for one file of corrections to each delivery,"
                + " ${corrects}");
      }
    }
    if (pass.remarks.tables().stream().anyMatch(table -> table.updated() > 0)
        && pass.transaction() instanceof Transaction.Amendable ledger) {
      for (String table : part().tables(TableEffect.Kind.UPDATES, TableEffect.Kind.PRUNES)) {
        for (Corrected one : byOrigin.values()) {
          requireNoLaterLoad(one.entry(), table, ledger);
        }
      }
    }
  }

  /**
   * The ledger does not know which keys a later delivery had, so any update might undo one of its
   * own.
   */
  private void requireNoLaterLoad(
      HistoryEntry corrected, String table, Transaction.Amendable ledger) throws IOException {
    String id = corrected.report().delivery();
    Set<String> correctors = new HashSet<>();
    for (String origin :
        corrected.inputs().isEmpty()
            ? List.of(id)
            : corrected.inputs().keySet().stream().map((id + INPUT)::concat).toList()) {
      correctors.addAll(
          new CorrectedLines(pipeline.workspace().state(), origin, database).correctors());
    }
    for (String later : ledger.later(table, id)) {
      if (!correctors.contains(later) && !delivery.options().force()) {
        throw new RejectedException(
            "overtaken",
            "delivery %s has written %s since the one that this file corrects, and the corrections could undo that; send the rows as they should now be in a new file"
                .formatted(later, table));
      }
    }
  }

  /**
   * Has the records that are not bad, which are numbered from one on, noted as corrected if the
   * delivery commits.
   */
  void note(ReturnedRejects reader, long start, StagedFiles files) throws IOException {
    Map<String, Writer> lines = new HashMap<>();
    try (Closer closer = Closer.create()) {
      long first = start;
      for (Records records; (records = reader.next()) != null; first += records.size()) {
        BitSet bad = delivery.bad().among(first, records.size());
        for (int row = bad.nextClearBit(0); row < records.size(); row = bad.nextClearBit(row + 1)) {
          ReturnedRejects.Place place = reader.placeOf(row);
          if (place != null) {
            if (!lines.containsKey(place.delivery())) {
              lines.put(
                  place.delivery(),
                  closer.register(
                      requireNonNull(byOrigin.get(place.delivery()))
                          .lines()
                          .stage(delivery.id(), files)));
            }
            requireNonNull(lines.get(place.delivery())).write(place.line() + "\n");
          }
        }
      }
    }
  }

  private Optional<Corrected> first() {
    return byOrigin.values().stream().findFirst();
  }
}
