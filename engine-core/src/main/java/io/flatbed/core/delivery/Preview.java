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
import io.flatbed.core.flow.Steps;
import io.flatbed.core.inbox.Inbox;
import io.flatbed.core.inbox.InboxFile;
import io.flatbed.core.reject.BadRecords;
import io.flatbed.core.step.BoundStep;
import jakarta.inject.Inject;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The first rows of a delivery as they leave the steps. No sink is opened, and nothing is recorded.
 */
public final class Preview {
  /**
   * What a preview shows.
   *
   * @param matches each header, and what a step made of it
   * @param rows the good rows; a null is empty
   */
  public record Glimpse(
      String file,
      List<Map.Entry<String, String>> matches,
      List<String> notes,
      List<Column> columns,
      List<List<String>> rows,
      List<Report.Finding> problems) {}

  @SuppressWarnings("serial") // Never serialized.
  private static final class SeenEnough extends RuntimeException {}

  private final Pipeline pipeline;
  private final RunEnvironment environment;
  private final Inbox inbox;
  private final Delivery.Factory deliveries;

  @Inject
  Preview(Pipeline pipeline, RunEnvironment environment, Inbox inbox, Delivery.Factory deliveries) {
    this.pipeline = pipeline;
    this.environment = environment;
    this.inbox = inbox;
    this.deliveries = deliveries;
  }

  /** Looks at a file or, if none is named, at the first that the pipeline would take. */
  public Glimpse of(@Nullable Path file, int mostRows) throws IOException {
    Job job = job(file);
    PassRemarks remarks = new PassRemarks();
    List<Column> columns = List.of();
    List<List<String>> rows = new ArrayList<>();
    List<Report.Finding> problems = new ArrayList<>();
    try (environment;
        Delivery delivery = deliveries.begin(job);
        Pass pass = new Pass(delivery, remarks)) {
      BadRecords bad = new BadRecords(Allowance.parse("all"), pass.context.sorter());
      try {
        BoundStep<RecordReader> source = pass.openSource();
        Steps steps = Steps.bind(pipeline, source.call(RecordReader::schema), pass.context);
        columns = steps.output().columns();
        new Flow(
                source,
                steps.stages(),
                List.of(new BoundStep<>(pipeline.source(), collector(rows, mostRows))),
                bad,
                pass.context.content)
            .readAll(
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
    return new Glimpse(
        requireNonNullElse(job.file(), environment.pipeline()),
        remarks.matches(),
        remarks.notes(),
        columns,
        rows,
        problems);
  }

  private Job job(@Nullable Path file) throws IOException {
    if (!pipeline.source().step().readsFiles()) {
      return Job.withoutFile(pipeline.workspace());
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
    return Job.of(inboxFile, environment.input(inboxFile.path()));
  }

  private static SinkWriter collector(List<List<String>> rows, int most) {
    return (batch, rejects) ->
        IntStream.range(0, Math.min(batch.size(), most - rows.size()))
            .forEach(
                row -> rows.add(batch.columns().stream().map(cells -> cells.text(row)).toList()));
  }
}
