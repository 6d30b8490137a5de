package io.flatbed.core.delivery;

import static java.util.Objects.requireNonNullElse;

import io.flatbed.api.RecordReader;
import io.flatbed.api.SinkWriter;
import io.flatbed.api.data.Column;
import io.flatbed.api.problem.PipelineException;
import io.flatbed.api.problem.RejectedException;
import io.flatbed.api.report.Report;
import io.flatbed.core.config.Allowance;
import io.flatbed.core.config.Pipeline;
import io.flatbed.core.context.PassRemarks;
import io.flatbed.core.context.RunEnvironment;
import io.flatbed.core.flow.Flow;
import io.flatbed.core.flow.Stages;
import io.flatbed.core.inbox.Inbox;
import io.flatbed.core.inbox.InboxFile;
import io.flatbed.core.reject.BadRecords;
import io.flatbed.core.step.BoundStep;
import io.flatbed.core.support.Threads;
import io.flatbed.engine.Cancellation;
import io.flatbed.engine.PreviewResult;
import io.flatbed.engine.RunOptions;
import jakarta.inject.Inject;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The first rows of a delivery as they leave the steps. No sink is opened, and nothing is recorded.
 */
public final class Preview {

  @SuppressWarnings("serial") // Never serialized.
  private static final class SeenEnough extends RuntimeException {}

  private final Pipeline pipeline;
  private final RunEnvironment environment;
  private final Inbox inbox;
  private final Delivery.Factory deliveries;
  private final Pass.Factory passes;
  private final Threads threads;

  @Inject
  Preview(
      Pipeline pipeline,
      RunEnvironment environment,
      Inbox inbox,
      Delivery.Factory deliveries,
      Pass.Factory passes,
      Threads threads) {
    this.passes = passes;
    this.threads = threads;
    this.pipeline = pipeline;
    this.environment = environment;
    this.inbox = inbox;
    this.deliveries = deliveries;
  }

  /** Looks at a file or, if none is named, at the first that the pipeline would take. */
  public PreviewResult of(@Nullable Path file, int mostRows) throws IOException {
    Job job = job(file);
    PassRemarks remarks = new PassRemarks();
    List<Column> columns = List.of();
    List<List<String>> rows = new ArrayList<>();
    List<Report.Finding> problems = new ArrayList<>();
    try (environment;
        Delivery delivery = deliveries.begin(job, new RunOptions(true, false), new Cancellation());
        Pass pass = passes.begin(delivery, remarks)) {
      delivery.input().fetch(delivery.scratch(), environment.limits());
      BadRecords bad = new BadRecords(Allowance.parse("all"), pass.context.sorter());
      try {
        BoundStep<RecordReader> source = pass.openSource();
        Stages steps = Stages.bind(pipeline, source.call(RecordReader::schema), pass.context);
        columns = steps.output().columns();
        new Flow(
                source,
                steps.stages(),
                List.of(new BoundStep<>(pipeline.source(), collector(rows, mostRows))),
                bad,
                pass.context.content)
            .readAll(
                threads,
                () -> {
                  if (rows.size() >= mostRows || bad.count() >= mostRows) {
                    throw new SeenEnough();
                  }
                });
      } catch (RejectedException e) {
        e.problems().forEach(problem -> problems.add(new Report.Finding(0, problem)));
      } catch (SeenEnough e) {
        remarks.note("only the start was read; run --dry-run checks it all");
      }
      problems.addAll(bad.firstProblems());
    }
    remarks.drift().missing().forEach(column -> remarks.matched("(missing)", column));
    return new PreviewResult(
        requireNonNullElse(job.name(), environment.pipeline()),
        remarks.matches(),
        remarks.notes(),
        columns,
        rows,
        problems);
  }

  private Job job(@Nullable Path file) throws IOException {
    if (!pipeline.source().step().readsFiles()) {
      return new Job.WithoutFile(pipeline.workspace().state());
    }
    InboxFile inboxFile =
        file != null
            ? inbox.named(file)
            : inbox.list().stream()
                .findFirst()
                .orElseThrow(
                    () ->
                        new PipelineException(
                            "no file matches "
                                + pipeline.files().path()
                                + "; name one after the pipeline"));
    return new Job.OfFile(inboxFile);
  }

  private static SinkWriter collector(List<List<String>> rows, int most) {
    return (batch, rejects) ->
        IntStream.range(0, Math.min(batch.size(), most - rows.size()))
            .forEach(
                row -> rows.add(batch.columns().stream().map(cells -> cells.text(row)).toList()));
  }
}
