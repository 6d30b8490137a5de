package io.flatbed.core.delivery;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.flatbed.api.SinkWriter;
import io.flatbed.api.commit.TableEffect;
import io.flatbed.api.data.Schema;
import io.flatbed.api.problem.FailedException;
import io.flatbed.api.problem.NothingToDeliverException;
import io.flatbed.api.problem.PipelineException;
import io.flatbed.api.problem.RejectedException;
import io.flatbed.api.report.Report;
import io.flatbed.core.config.Allowance;
import io.flatbed.core.config.Part;
import io.flatbed.core.config.Pipeline;
import io.flatbed.core.context.PassRemarks;
import io.flatbed.core.context.RunEnvironment;
import io.flatbed.core.flow.PassTally;
import io.flatbed.core.inbox.Inbox;
import io.flatbed.core.inbox.InboxFile;
import io.flatbed.core.reject.BadRecords;
import io.flatbed.core.support.Secrets;
import io.flatbed.engine.Cancellation;
import io.flatbed.engine.PreviewResult;
import io.flatbed.engine.RunOptions;
import jakarta.inject.Inject;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The first rows of a delivery as they leave the steps. No sink is opened, and nothing is recorded.
 */
public final class Preview {
  /** So many records are read of each input for a branch that few rows take. */
  private static final int MOST_READ = 100_000;

  @SuppressWarnings("serial") // Never serialized.
  private static final class SeenEnough extends RuntimeException {}

  private final Pipeline pipeline;
  private final Secrets secrets;
  private final RunEnvironment environment;
  private final Inbox inbox;
  private final Delivery.Factory deliveries;
  private final InputFinder finder;
  private final Asking asking;
  private final Pass.Factory passes;
  private final List<PreviewResult.Table> tables = new ArrayList<>();

  @Inject
  Preview(
      Pipeline pipeline,
      Secrets secrets,
      RunEnvironment environment,
      Inbox inbox,
      Delivery.Factory deliveries,
      InputFinder finder,
      Asking asking,
      Pass.Factory passes) {
    this.asking = asking;
    this.pipeline = pipeline;
    this.secrets = secrets;
    this.environment = environment;
    this.inbox = inbox;
    this.deliveries = deliveries;
    this.finder = finder;
    this.passes = passes;
  }

  /**
   * Looks at a file or, if none is named, at the first that the pipeline would take, with any that
   * come together with it.
   */
  public PreviewResult of(@Nullable Path file, int mostRows) throws IOException {
    Job job = job(file);
    PassRemarks remarks = new PassRemarks();
    List<Report.Finding> problems = new ArrayList<>();
    try (environment;
        Delivery delivery = deliveries.begin(job, new RunOptions(true, false), new Cancellation());
        Pass pass = passes.begin(delivery, remarks)) {
      BadRecords bad = new BadRecords(Allowance.parse("all"), pass.state::sorter, secrets);
      PassTally tally = new PassTally(bad);
      try {
        if (!asking.ask(delivery)) {
          remarks.note("the pipeline's if is false now, so there would be no delivery");
        }
        finder.find(delivery);
        for (Part part : pass.parts()) {
          if (tables.isEmpty()) {
            look(pass, part, tally, mostRows);
          } else {
            lookAtLater(pass, part, tally, mostRows);
          }
        }
      } catch (NothingToDeliverException e) {
        remarks.note("there are no rows, and so there would be no delivery");
      } catch (RejectedException e) {
        e.problems().forEach(problem -> problems.add(delivery.inputs().blame(problem)));
      }
      problems.addAll(bad.firstProblems(delivery.inputs()::nameOf));
    }
    remarks.drift().missing().forEach(column -> remarks.matched("(missing)", column));
    return new PreviewResult(
        requireNonNullElse(job.name(), environment.pipeline()),
        remarks.matches().stream().distinct().toList(),
        remarks.notes(),
        tables,
        problems);
  }

  /** It may need a table that only a run would have made. */
  private void lookAtLater(Pass pass, Part part, PassTally tally, int mostRows) throws IOException {
    if (!pipeline.effects(TableEffect.class).isEmpty()) {
      pass.state.remarks.note(
          "a part does not see the rows of earlier ones here; in run --dry-run it does");
    }
    try {
      look(pass, part, tally, mostRows);
    } catch (FailedException e) {
      pass.state.remarks.note("a part cannot be shown: " + e.getMessage());
    }
  }

  private void look(Pass pass, Part part, PassTally tally, int mostRows) throws IOException {
    int firstTable = tables.size();
    Pass.OpenPart open =
        pass.open(
            part, tally, (branch, columns, context) -> collector(part, branch, columns, mostRows));
    List<PreviewResult.Table> own = tables.subList(firstTable, tables.size());
    for (int index = 0; index < open.inputs().readings().size(); index++) {
      Reading reading = open.inputs().readings().get(index);
      Report.Counts before = tally.counts();
      open.inputs().turnTo(List.of(index));
      pass.state.delivery.inputs().beginsAt(before.read(), reading.input);
      BooleanSupplier isEnough =
          () -> {
            long read = tally.counts().read() - before.read();
            return !open.flow().gathers()
                && read > 0
                && (isFull(own, mostRows)
                    || read >= MOST_READ
                    || tally.counts().rejected() - before.rejected() >= mostRows);
          };
      try {
        open.flow()
            .read(
                index,
                reading.reader(),
                reading.content,
                () -> {
                  if (isEnough.getAsBoolean()) {
                    throw new SeenEnough();
                  }
                });
      } catch (SeenEnough e) {
        pass.state.remarks.note("only the start was read; run --dry-run checks it all");
      }
      open.inputs().release(index);
    }
    if (open.flow().gathers()) {
      open.flow().finishSteps(() -> {});
    }
  }

  private static boolean isFull(List<PreviewResult.Table> tables, int mostRows) {
    return tables.stream().allMatch(table -> table.rows().size() >= mostRows);
  }

  private Job job(@Nullable Path file) throws IOException {
    if (pipeline.task().isPresent()) {
      throw new PipelineException("a task has no rows to show; use check");
    } else if (!pipeline.readsFiles()) {
      return new Job.WithoutFile(pipeline.workspace().state());
    }
    List<InboxFile> files = file != null ? List.of(inbox.named(file)) : inbox.listFetchable();
    if (files.isEmpty()) {
      throw new PipelineException(
          "no file matches " + pipeline.files().path() + "; name one after the pipeline");
    }
    return pipeline.files().together()
        ? new Job.OfFiles(
            files.stream().sorted(Comparator.comparing(InboxFile::path)).toList(), Set.of())
        : new Job.OfFiles(files.get(0));
  }

  /** The sinks that take all of a part's rows as they are share one table. */
  private SinkWriter collector(Part part, Part.Branch branch, Schema columns, int most) {
    List<Part.Branch> plain =
        part.branches().stream()
            .filter(other -> other.when() == null && other.steps().isEmpty())
            .toList();
    if (plain.indexOf(branch) > 0) {
      return (batch, rejects) -> {};
    }
    String sinks =
        (plain.contains(branch) ? plain : List.of(branch))
            .stream()
                .map(one -> one.sink().installed().name() + " on line " + one.sink().place().line())
                .collect(joining(" and "));
    List<List<String>> rows = new ArrayList<>();
    tables.add(
        new PreviewResult.Table(
            (part.options().entry() == null ? "" : part.options().entry() + " ")
                + "to "
                + sinks
                + (branch.when() == null ? "" : ", when " + branch.when()),
            columns.columns(),
            rows));
    return (batch, rejects) ->
        IntStream.range(0, Math.min(batch.size(), most - rows.size()))
            .forEach(
                row -> rows.add(batch.columns().stream().map(cells -> cells.text(row)).toList()));
  }
}
