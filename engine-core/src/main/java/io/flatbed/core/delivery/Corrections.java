package io.flatbed.core.delivery;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import com.google.common.io.Closer;
import io.flatbed.api.commit.TableEffect;
import io.flatbed.api.commit.Transaction;
import io.flatbed.api.data.Records;
import io.flatbed.api.data.Schema;
import io.flatbed.api.option.Placeholders;
import io.flatbed.api.problem.RejectedException;
import io.flatbed.api.report.Outcome;
import io.flatbed.core.commit.StagedFiles;
import io.flatbed.core.config.Pipeline;
import io.flatbed.core.history.History;
import io.flatbed.core.history.HistoryEntry;
import io.flatbed.core.ledger.CorrectedLines;
import io.flatbed.core.ledger.TargetDatabase;
import io.flatbed.core.reject.ReturnedRejects;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * A returned reject file in one pass: what it takes from the delivery that it corrects, and what it
 * must not do.
 */
final class Corrections implements ReturnedRejects.Past {
  private static final Set<String> OF_THE_FILE_ITSELF =
      Set.of("file.name", "file.stem", "file.ext");

  private record Corrected(HistoryEntry entry, CorrectedLines lines) {}

  private final Pipeline pipeline;
  private final History history;
  private final TargetDatabase database;
  private final Delivery delivery;
  private final PassContext context;
  private final Map<String, Corrected> corrected = new LinkedHashMap<>();
  private long repeats;

  Corrections(
      Pipeline pipeline,
      History history,
      TargetDatabase database,
      Delivery delivery,
      PassContext context) {
    this.pipeline = pipeline;
    this.history = history;
    this.database = database;
    this.delivery = delivery;
    this.context = context;
  }

  @Override
  public Optional<Outcome> outcomeOf(String id) throws IOException {
    Optional<HistoryEntry> found = history.find(id);
    if (found.isPresent() && found.get().report().outcome() == Outcome.PARTIAL) {
      HistoryEntry entry = inDatabase(found.get());
      if (first().filter(first -> !inherited(first).equals(inherited(entry))).isPresent()) {
        throw new RejectedException(
            "reject-file",
            "this file corrects deliveries whose names or header records differ; send each one's"
                + " reject file by itself");
      }
      corrected.put(
          id,
          new Corrected(
              entry,
              new CorrectedLines(
                  pipeline.workspace().state(), entry.report().delivery(), database)));
    }
    return found.map(entry -> entry.report().outcome());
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
                    && inherited(entry).equals(inherited(partial)),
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
    boolean again = requireNonNull(corrected.get(place.delivery())).lines().contains(place.line());
    repeats += again ? 1 : 0;
    return again;
  }

  /** The same values are other content where they correct another record. */
  @Override
  public void read(ReturnedRejects.Place place) {
    context.countAsContent(place.delivery() + " " + place.line());
  }

  /** Has the records read as their delivery's were, with the values of its name and source. */
  void takeOver(Schema schema) {
    first()
        .ifPresent(
            entry -> {
              inherited(entry).forEach(context::define);
              context.define(Placeholders.CORRECTS, entry.report().delivery());
              context.remarks.note(
                  "these are corrections to delivery " + entry.report().delivery());
            });
    String delimiter = first().map(HistoryEntry::delimiter).orElse(null);
    // With no delimiter it may have been a workbook, whose dates the reject file has spelled out.
    context.sourceIs(schema, delimiter, null, delimiter == null);
  }

  /** Called once all are read, and before a table is merged. */
  void requireSomethingToAdd(long records) {
    if (pipeline.has(TableEffect.Kind.REPLACES)) {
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
  void requireNothingUndone() throws IOException {
    for (Path file : context.files.displaced()) {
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
    if (context.remarks.tables().stream().anyMatch(table -> table.updated() > 0)
        && context.transaction() instanceof Transaction.Amendable ledger) {
      for (String table : pipeline.tables(TableEffect.Kind.UPDATES)) {
        corrected
            .values()
            .forEach(
                first ->
                    requireNoLaterLoad(
                        first.entry().report().delivery(),
                        first.lines().correctors(),
                        table,
                        ledger));
      }
    }
  }

  /**
   * The ledger does not know which keys a later delivery had, so any update might undo one of its
   * own.
   */
  private void requireNoLaterLoad(
      String id, Set<String> correctors, String table, Transaction.Amendable ledger) {
    for (String later : ledger.later(table, id)) {
      if (!correctors.contains(later) && !delivery.options().force()) {
        throw new RejectedException(
            "overtaken",
            "delivery %s has written %s since the one that this file corrects, and the corrections could undo that; send the rows as they should now be in a new file"
                .formatted(later, table));
      }
    }
  }

  /** Has the records that are not bad noted as corrected if the delivery commits. */
  void note(ReturnedRejects reader, StagedFiles files) throws IOException {
    Map<String, Writer> lines = new HashMap<>();
    try (Closer closer = Closer.create()) {
      long first = 0;
      for (Records records; (records = reader.next()) != null; first += records.size()) {
        BitSet bad = delivery.bad().among(first, records.size());
        for (int row = bad.nextClearBit(0); row < records.size(); row = bad.nextClearBit(row + 1)) {
          ReturnedRejects.Place place = reader.placeOf(row);
          if (place != null) {
            if (!lines.containsKey(place.delivery())) {
              lines.put(
                  place.delivery(),
                  closer.register(
                      requireNonNull(corrected.get(place.delivery()))
                          .lines()
                          .stage(delivery.id(), files)));
            }
            requireNonNull(lines.get(place.delivery())).write(place.line() + "\n");
          }
        }
      }
    }
  }

  private Optional<HistoryEntry> first() {
    return corrected.values().stream().findFirst().map(Corrected::entry);
  }

  private static Map<String, String> inherited(HistoryEntry entry) {
    return Maps.filterKeys(
        entry.values(),
        name -> !OF_THE_FILE_ITSELF.contains(name) && !name.equals(Placeholders.CORRECTS));
  }
}
