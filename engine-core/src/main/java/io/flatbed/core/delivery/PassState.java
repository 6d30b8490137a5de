package io.flatbed.core.delivery;

import io.flatbed.api.Environment;
import io.flatbed.api.Scope;
import io.flatbed.api.Sorter;
import io.flatbed.api.commit.Transaction;
import io.flatbed.api.problem.PipelineException;
import io.flatbed.api.report.Report;
import io.flatbed.core.commit.StagedFiles;
import io.flatbed.core.config.Part;
import io.flatbed.core.config.Pipeline;
import io.flatbed.core.context.PassRemarks;
import io.flatbed.core.convert.Converters;
import io.flatbed.core.history.AppendLog;
import io.flatbed.core.history.History;
import io.flatbed.core.inbox.FormerNames;
import io.flatbed.core.ledger.FileLedger;
import io.flatbed.core.ledger.JointLedger;
import io.flatbed.core.sort.ExternalSorter;
import io.flatbed.core.sort.SortBudget;
import io.flatbed.core.step.ConfiguredStep;
import io.flatbed.core.support.SharedScope;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** What all the steps of one pass share. Closing it rolls back whatever was not committed. */
final class PassState implements AutoCloseable {
  final Environment environment;
  final Pipeline pipeline;
  final Delivery delivery;
  final PassRemarks remarks;
  final StagedFiles files;
  final Converters converters;
  final History history;
  final Executor threads;
  private final FormerNames formerNames;
  final FileLedger fileLedger;
  final SharedScope scope = new SharedScope();
  private final SortBudget sortBudget;
  private final Map<ConfiguredStep<?>, SharedScope> stepScopes = new HashMap<>();
  private volatile @Nullable Transaction transaction;

  PassState(
      Environment environment,
      Pipeline pipeline,
      Delivery delivery,
      PassRemarks remarks,
      StagedFiles files,
      SortBudget sortBudget,
      History history,
      FormerNames formerNames,
      AppendLog appended,
      Executor threads) {
    this.threads = threads;
    this.formerNames = formerNames;
    this.history = history;
    fileLedger = new FileLedger(appended);
    this.environment = environment;
    this.pipeline = pipeline;
    this.delivery = delivery;
    this.remarks = remarks;
    this.files = files;
    this.sortBudget = sortBudget;
    converters = new Converters(pipeline.formats(), null);
  }

  @Nullable Transaction transaction() {
    return transaction;
  }

  /** What knows whether content has been loaded before, if anything must. */
  @Nullable Transaction ledger() {
    if (pipeline.parts().stream().noneMatch(Part::appendsToFile)) {
      return transaction;
    }
    return transaction == null
        ? fileLedger
        : transaction instanceof Transaction.Amendable database
            ? new JointLedger(database, fileLedger)
            : transaction;
  }

  synchronized void enlist(Transaction enlisted) {
    if (transaction != null) {
      throw new PipelineException(
          "two transactions cannot commit together; use one connection, or two pipelines");
    }
    transaction = enlisted;
  }

  /** The latest delivery with a mark, if need be under a name that the pipeline had before. */
  Optional<Report> lastMarked() throws IOException {
    Optional<Report> own = history.lastMarked();
    if (own.isPresent()) {
      return own;
    }
    List<Report> earlier = new ArrayList<>();
    for (FormerNames.Former former : formerNames.all()) {
      history.ofState(former.state()).lastMarked().ifPresent(earlier::add);
    }
    return earlier.stream().max(Comparator.comparing(Report::delivery));
  }

  Sorter sorter() {
    return scope.own(new ExternalSorter(sortBudget, delivery.scratch()::file));
  }

  Scope scopeOf(ConfiguredStep<?> step) {
    synchronized (stepScopes) {
      return stepScopes.computeIfAbsent(step, any -> new SharedScope());
    }
  }

  /** What a step holds may rest on what the pass does, and so goes first. */
  @Override
  public void close() {
    List<SharedScope> ofSteps;
    synchronized (stepScopes) {
      ofSteps = List.copyOf(stepScopes.values());
    }
    ofSteps.forEach(SharedScope::close);
    scope.close();
  }
}
