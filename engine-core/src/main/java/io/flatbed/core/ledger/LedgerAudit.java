package io.flatbed.core.ledger;

import static java.util.stream.Collectors.joining;

import io.flatbed.api.commit.DatabaseName;
import io.flatbed.api.problem.PipelineException;
import io.flatbed.api.report.Report;
import io.flatbed.core.history.History;
import io.flatbed.core.history.HistoryEntry;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Checks that a database still holds what the pipeline's history calls committed. */
@Singleton
public final class LedgerAudit {
  /**
   * A restore or a crash takes the latest deliveries, so only if one of these is gone are all
   * looked for.
   */
  private static final int LATEST = 100;

  private static final int MOST_NAMED = 50;

  /** What the audit needs of a delivery that committed. */
  private record Load(
      String delivery, boolean namesItsDatabase, @Nullable String file, String content) {
    static Load of(HistoryEntry entry) {
      Report report = entry.report();
      String file = entry.archive() != null ? entry.archive() : report.file();
      return new Load(
          report.delivery(),
          report.database() != null,
          file,
          entry.content() == null ? "" : entry.content().digest());
    }
  }

  private final TargetDatabase database;
  private final History history;
  private final KnownDatabases known;
  private boolean inherits = true;

  @Inject
  LedgerAudit(TargetDatabase database, History history, KnownDatabases known) {
    this.database = database;
    this.history = history;
    this.known = known;
  }

  /**
   * Refuses to go from a server to the embedded database, which is what a forgotten connection
   * does.
   */
  public void refuseFallBack() throws IOException {
    Optional<String> embedded =
        database.name().filter(DatabaseName::embedded).map(DatabaseName::address);
    if (embedded.isEmpty()
        || known.all().stream()
            .map(KnownDatabases.Known::address)
            .toList()
            .equals(List.of(embedded.get()))) {
      return;
    }
    for (HistoryEntry load :
        history.latestLoads(
            entry ->
                entry.report().database() != null
                    && !embedded.get().equals(entry.report().database()),
            1)) {
      throw fallBack("into " + load.report().database());
    }
  }

  /**
   * Says which deliveries the database has lost, if any.
   *
   * @param accept whether they are not to be missed again
   * @param dryRun whether nothing is to be remembered
   */
  public Optional<String> losses(boolean accept, boolean dryRun) throws IOException {
    Optional<DatabaseName> name = database.name();
    if (name.isEmpty()) {
      return Optional.empty();
    }
    String address = name.get().address();
    Optional<KnownDatabases.Known> before = known.find(address);
    if (before.isPresent()) {
      inherits = before.get().inherits();
      if (before.get().whole() && hasTheLatest(before.get())) {
        return Optional.empty();
      }
    }
    Map<String, String> predecessors =
        before.isPresent() ? before.get().predecessors() : predecessors(address);
    SortedMap<String, Load> loads = new TreeMap<>();
    history.forEachLoad(
        entry -> {
          String went = entry.report().database();
          if (went == null
              || went.equals(address)
              || entry.report().delivery().compareTo(predecessors.getOrDefault(went, "")) <= 0) {
            loads.put(entry.report().delivery(), Load.of(entry));
          }
        });
    Set<String> held = database.committed(List.copyOf(loads.keySet()));
    List<KnownDatabases.Span> accepted =
        new ArrayList<>(before.map(KnownDatabases.Known::accepted).orElse(List.of()));
    if (before.isEmpty()) {
      accepted.addAll(inherit(loads.values(), held, name.get()));
    }
    KnownDatabases.Known asBefore =
        new KnownDatabases.Known(address, inherits, false, List.copyOf(accepted), predecessors);
    List<Load> gone =
        loads.values().stream()
            .filter(
                load ->
                    (inherits || load.namesItsDatabase())
                        && !held.contains(load.delivery())
                        && !asBefore.hasAccepted(load.delivery()))
            .toList();
    List<Load> lost = notLoadedAgain(gone, loads.values(), held);
    boolean whole = lost.isEmpty() || accept;
    if (whole) {
      accepted.addAll(spans(gone, held));
    }
    if (!dryRun) {
      known.put(new KnownDatabases.Known(address, inherits, whole, accepted, predecessors));
    }
    return lost.isEmpty() ? Optional.empty() : Optional.of(describe(address, lost));
  }

  /** Whether a record that names this database, or none, is of the pipeline's present one. */
  public boolean isPresentDatabase(@Nullable String address) {
    return database.address() == null
        || (address == null ? inherits : address.equals(database.address()));
  }

  /** A database that has deliveries of another address is that one, or has taken over from it. */
  private Map<String, String> predecessors(String address) throws IOException {
    Map<String, List<String>> byAddress = new TreeMap<>();
    history.forEachLoad(
        entry -> {
          String went = entry.report().database();
          if (went != null && !went.equals(address)) {
            byAddress
                .computeIfAbsent(went, any -> new ArrayList<>())
                .add(entry.report().delivery());
          }
        });
    Map<String, String> lasts = new TreeMap<>();
    for (Map.Entry<String, List<String>> other : byAddress.entrySet()) {
      if (!database.committed(other.getValue()).isEmpty()) {
        lasts.put(other.getKey(), Collections.max(other.getValue()));
      }
    }
    return lasts;
  }

  private boolean hasTheLatest(KnownDatabases.Known state) throws IOException {
    List<String> latest =
        history.latestLoads(entry -> isPresentDatabase(entry.report().database()), LATEST).stream()
            .map(entry -> entry.report().delivery())
            .filter(delivery -> !state.hasAccepted(delivery))
            .toList();
    return database.committed(latest).containsAll(latest);
  }

  /**
   * The loads of format 1 are this database's from the first that it has. Gives the span of those
   * before, which went elsewhere.
   */
  private List<KnownDatabases.Span> inherit(
      Collection<Load> loads, Set<String> held, DatabaseName name) throws IOException {
    List<Load> unnamed = loads.stream().filter(load -> !load.namesItsDatabase()).toList();
    List<Load> elsewhere =
        unnamed.stream().takeWhile(load -> !held.contains(load.delivery())).toList();
    inherits = unnamed.isEmpty() || elsewhere.size() < unnamed.size();
    if (!inherits && name.embedded()) {
      throw fallBack("into a database that is not the present embedded one");
    }
    return spans(elsewhere, held);
  }

  private static List<Load> notLoadedAgain(
      List<Load> gone, Collection<Load> all, Set<String> held) {
    Map<String, String> latestOfContent = new HashMap<>();
    for (Load load : all) {
      if (held.contains(load.delivery()) && !load.content().isEmpty()) {
        latestOfContent.put(load.content(), load.delivery());
      }
    }
    return gone.stream()
        .filter(
            load -> latestOfContent.getOrDefault(load.content(), "").compareTo(load.delivery()) < 0)
        .toList();
  }

  /** As few spans as cover these deliveries and none that the database has. */
  private static List<KnownDatabases.Span> spans(List<Load> gone, Set<String> held) {
    NavigableSet<String> there = new TreeSet<>(held);
    List<KnownDatabases.Span> spans = new ArrayList<>();
    for (Load load : gone) {
      KnownDatabases.Span last = spans.isEmpty() ? null : spans.get(spans.size() - 1);
      if (last != null && there.subSet(last.last(), load.delivery()).isEmpty()) {
        spans.set(spans.size() - 1, new KnownDatabases.Span(last.first(), load.delivery()));
      } else {
        spans.add(new KnownDatabases.Span(load.delivery(), load.delivery()));
      }
    }
    return spans;
  }

  private static String describe(String address, List<Load> lost) {
    return "%s no longer has %d of the deliveries that were committed to it, as after a restore: %s%s"
        .formatted(
            address,
            lost.size(),
            lost.stream()
                .limit(MOST_NAMED)
                .map(
                    load -> load.delivery() + (load.file() == null ? "" : " (" + load.file() + ")"))
                .collect(joining(", ")),
            lost.size() > MOST_NAMED ? ", and later ones that flatbed history lists" : "");
  }

  private static PipelineException fallBack(String where) {
    return new PipelineException(
        "this pipeline has loaded "
            + where
            + ", but now its connection has no url; give --connections or connections.yaml, or, to"
            + " start anew on the embedded database, another name");
  }
}
