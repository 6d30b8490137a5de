package io.flatbed.plugin.database.table;

import static java.util.Objects.requireNonNull;

import io.flatbed.api.Context;
import io.flatbed.api.SinkWriter;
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
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One table sink in one pass. A plain append goes straight to its table; all else is staged. */
final class TableWriter implements SinkWriter {
  private final List<Sql> before;
  private final List<Sql> after;
  private final Target top;
  private final List<Target> targets;
  private final DeliveryTransaction transaction;
  private final Session session;
  private final Context context;
  private final List<WorkTables> workTables = new ArrayList<>();
  private @Nullable BulkLoad direct;
  private @Nullable OriginLog origins;

  TableWriter(TableSink sink, Target top, DeliveryTransaction transaction, Context context) {
    this.before = transaction.usersStatements("before", sink.before());
    this.after = transaction.usersStatements("after", sink.after());
    this.top = top;
    this.targets = top.andBelow();
    this.transaction = transaction;
    this.session = transaction.session();
    this.context = context;
  }

  Target top() {
    return top;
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
        numbers.add(
            workTables
                .get(target.position())
                .add(rows.get(target.position()), firstNumber, parents));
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
    transaction.runUsers("after", after);
  }

  /** Writes the tables from the top down, and tells whether they took every row. */
  private boolean merge(Rejects rejects) throws SQLException, IOException {
    transaction.beginMerging();
    List<Merge> merges = new ArrayList<>();
    for (Target target : targets) {
      Merge merge =
          new Merge(
              transaction,
              workTables.get(target.position()),
              target.isChild() ? merges.get(target.parent()) : null,
              top,
              requireNonNull(origins),
              rejects,
              context.remarks());
      if (!merge.rejectWhatWouldChange()) {
        return false;
      }
      merge.mergeRepeats();
      merges.add(merge);
    }
    if (!merges.stream().allMatch(Merge::isClean)) {
      return false;
    }
    for (Target target : targets) {
      if (!target.isPlainAppend() || !before.isEmpty()) {
        transaction.executeAll(session.dialect().lock(target.table()));
      }
    }
    transaction.runUsers("before", before);
    for (int position = merges.size() - 1; position >= 0; position--) {
      targets.get(position).strategy().makeWay(merges.get(position));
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
