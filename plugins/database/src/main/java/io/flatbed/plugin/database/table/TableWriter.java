package io.flatbed.plugin.database.table;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.flatbed.api.Context;
import io.flatbed.api.SinkWriter;
import io.flatbed.api.commit.TableEffect;
import io.flatbed.api.data.Batch;
import io.flatbed.api.problem.Rejects;
import io.flatbed.api.report.TableCounts;
import io.flatbed.plugin.database.spi.TableColumn;
import io.flatbed.plugin.database.spi.session.BulkLoad;
import io.flatbed.plugin.database.spi.session.Session;
import io.flatbed.plugin.database.spi.session.Sql;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One table sink in one pass. A plain append goes straight to its table; all else is staged. */
final class TableWriter implements SinkWriter {
  /** The writers that one sink has opened in a pass, for inputs with unlike columns. */
  private static final class Openings {
    private final List<TableWriter> writers = new ArrayList<>();
  }

  private final List<Sql> before;
  private final List<Sql> after;
  private final Target top;
  private final List<Target> targets;
  private final DeliveryTransaction transaction;
  private final Session session;
  private final Context context;
  private final List<WorkTables> workTables = new ArrayList<>();
  private final List<TableWriter> openings;
  private final Constants constants;
  private final Optional<MissingRows> missing;
  private boolean madeWay;
  private @Nullable BulkLoad direct;
  private @Nullable OriginLog origins;

  TableWriter(TableSink sink, Target top, DeliveryTransaction transaction, Context context)
      throws IOException {
    this.before = transaction.usersStatements("before", sink.before());
    this.after = transaction.usersStatements("after", sink.after());
    this.top = top;
    this.targets = top.andBelow();
    this.transaction = transaction;
    this.session = transaction.session();
    this.context = context;
    constants = new Constants(sink, top, session, context);
    missing =
        Optional.ofNullable(sink.missing())
            .map(options -> new MissingRows(options, this, top, constants, transaction));
    openings = context.stepScope().share(sink, Openings.class, Openings::new).writers;
    openings.add(this);
  }

  Target top() {
    return top;
  }

  DeliveryTransaction transaction() {
    return transaction;
  }

  Context context() {
    return context;
  }

  Constants constants() {
    return constants;
  }

  Optional<MissingRows> missing() {
    return missing;
  }

  OriginLog origins() {
    return requireNonNull(origins);
  }

  boolean replaces() {
    return top.strategy().effect() == TableEffect.Kind.REPLACES;
  }

  /** The statements on one target's own staged rows. */
  MergeSql sql(Target target) {
    return new MergeSql(session.dialect(), workTables.get(target.position()), null, top);
  }

  /**
   * The condition that a row of the top table is within this sink's scope, and within none of some
   * others'.
   */
  String inScope(String alias, List<TableWriter> others) {
    return Stream.concat(
            Stream.of(sql(top).isStaged(alias, top.scope())),
            others.stream().map(other -> "NOT " + other.inScope(alias, List.of())))
        .collect(joining(" AND "));
  }

  /**
   * Makes the work tables, whose names start with the prefix.
   *
   * @param mayLoadDirectly whether no other sink must write first, and no row is being sought
   */
  void start(String prefix, boolean mayLoadDirectly) throws SQLException, IOException {
    boolean plainAppend = top.isPlainAppend() && before.isEmpty() && !top.options().keepIdentity();
    if (mayLoadDirectly && plainAppend && top.table().takesBulkLoad()) {
      direct =
          new BulkLoad(
              session, top.table().sql(), top.fields().stream().map(Target.Field::to).toList());
      return;
    }
    origins = new OriginLog(context.scratchFile());
    constants.stage(prefix + "_values");
    for (Target target : targets) {
      workTables.add(new WorkTables(target, top, prefix, session));
    }
  }

  @Override
  public Batch prepare(Batch batch, Rejects rejects) {
    return direct == null
        ? TargetRows.prepare(targets, batch, rejects)
        : pack(direct, batch, rejects);
  }

  /** Leaves out the rows that the table refuses, whose values may have no packed form. */
  private Batch pack(BulkLoad load, Batch batch, Rejects rejects) {
    Set<Long> unfit = new HashSet<>();
    Batch converted =
        TargetRows.prepare(
            targets,
            batch,
            (origin, problem) -> {
              unfit.add(origin.record());
              rejects.reject(origin, problem);
            });
    Batch fit =
        unfit.isEmpty()
            ? converted
            : converted.filter(row -> !unfit.contains(converted.record(row)));
    return fit.with(load.pack(TargetRows.unpack(targets, fit).get(0).values()));
  }

  @Override
  public void write(Batch prepared, Rejects rejects) throws IOException {
    try {
      if (direct != null) {
        direct.addPacked(prepared.columns());
        return;
      }
      List<TargetRows> rows = TargetRows.unpack(targets, prepared);
      long firstNumber = requireNonNull(origins).add(prepared);
      List<long[]> numbers = new ArrayList<>();
      for (Target target : targets) {
        long[] parents =
            target.isChild() ? numbers.get(target.parent()) : new long[prepared.size()];
        // A lookup may be using the session on another thread.
        synchronized (session) {
          numbers.add(
              workTables
                  .get(target.position())
                  .add(rows.get(target.position()), firstNumber, parents));
        }
      }
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  /**
   * Waits for the rows that go straight to the table, so that their refusal is not taken for
   * another statement's.
   */
  void awaitLoad() {
    try {
      if (direct != null) {
        direct.flush();
      }
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  /** Sends what is still held to the work tables. */
  void flush() throws SQLException {
    for (WorkTables work : workTables) {
      work.flush();
    }
  }

  @Override
  public void finish(Rejects rejects) throws IOException {
    try {
      if (direct != null) {
        direct.flush();
        context.remarks().table(new TableCounts(top.name(), direct.rows(), 0, 0, 0));
      } else if (!merge(rejects)) {
        return;
      }
    } catch (SQLException e) {
      throw failure(e);
    }
    if (missing.isEmpty()) {
      runAfter();
    }
  }

  /** Runs the sink's {@code after}, if this is its last opening. */
  void runAfter() {
    if (equals(openings.get(openings.size() - 1))) {
      transaction.runUsers("after", after);
    }
  }

  /** Writes the tables from the top down, and tells whether they took every row. */
  private boolean merge(Rejects rejects) throws SQLException, IOException {
    transaction.beginMerging();
    flush();
    List<Merge> merges = new ArrayList<>();
    for (Target target : targets) {
      Merge merge =
          new Merge(
              this,
              workTables.get(target.position()),
              target.isChild() ? merges.get(target.parent()) : null,
              rejects);
      if (!merge.rejectWhatWouldChange()) {
        return false;
      }
      merge.mergeRepeats();
      for (TableWriter earlier : openings.subList(0, openings.indexOf(this))) {
        merge.rejectRepeatsOf(earlier.workTables.get(target.position()));
      }
      merges.add(merge);
    }
    if (!merges.stream().allMatch(Merge::isClean)) {
      return false;
    }
    makeWay();
    if (missing.isPresent()) {
      missing.get().beforeWriting();
    }
    for (Merge merge : merges) {
      context.remarks().table(merge.write());
      if (!merge.isClean()) {
        return false;
      }
    }
    // No rollback takes a counter back, so only a pass that may commit moves one.
    if (!context.isDryRun() && transaction.pass().mayCommit()) {
      for (Target target : targets) {
        for (TableColumn identity : target.keptIdentities()) {
          session.dialect().advanceIdentity(session.connection(), target.table(), identity);
        }
      }
    }
    return true;
  }

  /**
   * Takes the locks, runs {@code before} and deletes, once. Rows that a later sink will delete
   * anyway must not hold on to this one's.
   */
  private void makeWay() throws SQLException {
    if (madeWay) {
      return;
    }
    madeWay = true;
    for (Target target : targets) {
      if (!target.isPlainAppend() || !before.isEmpty()) {
        transaction.executeAll(session.dialect().lock(target.table()));
      }
    }
    if (equals(openings.get(0))) {
      transaction.runUsers("before", before);
    }
    for (TableWriter other : replaces() ? transaction.writers() : List.<TableWriter>of()) {
      if (other.replaces()
          && other.top.scope().isEmpty()
          && other.refersTo(targets)
          && transaction.writersOf(other.top.table()).get(0).equals(other)) {
        other.makeWay();
      }
    }
    top.strategy().makeWay(new Removal(this));
  }

  private boolean refersTo(List<Target> others) {
    return targets.stream()
        .flatMap(target -> target.table().foreignKeys().stream())
        .anyMatch(
            key -> others.stream().anyMatch(other -> other.table().sql().equals(key.parent())));
  }

  private RuntimeException failure(SQLException error) {
    if (direct != null) {
      transaction.pass().failedOnRows(error);
    }
    return session.failure("writing " + top.name(), error);
  }

  @Override
  public void close() throws IOException {
    if (origins != null) {
      origins.close();
    }
  }
}
