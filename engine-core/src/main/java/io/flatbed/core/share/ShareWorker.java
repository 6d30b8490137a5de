package io.flatbed.core.share;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.ForwardingMap;
import io.flatbed.api.Context;
import io.flatbed.api.Input;
import io.flatbed.api.RecordReader;
import io.flatbed.api.SinkWriter;
import io.flatbed.api.Source;
import io.flatbed.api.Source.Ranged;
import io.flatbed.api.data.Schema;
import io.flatbed.api.problem.PipelineException;
import io.flatbed.api.problem.RejectedException;
import io.flatbed.core.config.Allowance;
import io.flatbed.core.config.Part;
import io.flatbed.core.config.Pipeline;
import io.flatbed.core.config.Workspace;
import io.flatbed.core.content.Content;
import io.flatbed.core.context.RunEnvironment;
import io.flatbed.core.flow.PartFlow;
import io.flatbed.core.flow.PassTally;
import io.flatbed.core.flow.Surroundings;
import io.flatbed.core.input.FileInput;
import io.flatbed.core.reject.BadRecords;
import io.flatbed.core.state.StoredJson;
import io.flatbed.core.step.BoundStep;
import io.flatbed.core.step.ConfiguredStep;
import io.flatbed.core.support.Secrets;
import io.flatbed.engine.Settings;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Does one {@link Assignment}. Whatever goes wrong is left for the driver to meet again, with true
 * lines.
 */
public final class ShareWorker implements Surroundings {

  /**
   * The answer for a range with a fault or a doubt of the data's, which is none of the cluster's.
   */
  static final String FOR_THE_DRIVER = "for the driver";

  private final Assignment assignment;
  private final Pipeline pipeline;
  private final Part part;
  private final ShareContext context;
  private long records;

  private ShareWorker(Assignment assignment, Pipeline pipeline, Part part, ShareContext context) {
    this.assignment = assignment;
    this.pipeline = pipeline;
    this.part = part;
    this.context = context;
  }

  /** Gives the answer. */
  public static String work(
      String text,
      BiFunction<Path, Settings, Pipeline> loader,
      Function<Workspace, RunEnvironment> environments,
      Function<Throwable, String> explain)
      throws IOException {
    Assignment assignment = StoredJson.read(text, Assignment.class, Path.of("assignment"));
    Assignment.Origin origin = assignment.pipeline();
    Answer answer;
    try {
      Pipeline loaded =
          loader.apply(
              Path.of(origin.file()),
              new Settings(
                  new Forgiving(),
                  origin.variables(),
                  origin.connections() == null ? null : Path.of(origin.connections()),
                  origin.env()));
      Pipeline pipeline =
          (loaded.bySender().isEmpty() ? Stream.of(loaded) : loaded.bySender().values().stream())
              .filter(
                  candidate ->
                      placement(candidate, assignment)
                          .signature(candidate, assignment.delivery())
                          .equals(assignment.work().signature()))
              .findFirst()
              .orElseThrow(
                  () ->
                      new PipelineException(
                          "its steps have other plugins, variables or secrets there"));
      try (RunEnvironment environment = environments.apply(pipeline.workspace());
          ShareContext context = new ShareContext(environment, pipeline, assignment)) {
        answer =
            new ShareWorker(assignment, pipeline, placement(pipeline, assignment).there(), context)
                .run();
      }
    } catch (RejectedException ofTheData) {
      answer = Answer.refusing(FOR_THE_DRIVER);
    } catch (IOException | RuntimeException e) {
      answer = Answer.refusing(explain.apply(e));
    }
    return new String(StoredJson.write(answer), UTF_8);
  }

  private static Placement placement(Pipeline pipeline, Assignment assignment) {
    Assignment.Work work = assignment.work();
    return new Placement(pipeline.parts().get(work.part()), true, work.steps(), work.sinks());
  }

  private Answer run() throws IOException {
    Assignment.File file = assignment.input();
    Path path = Path.of(file.path());
    if (Files.size(path) != file.size()
        || Files.getLastModifiedTime(path).toMillis() != file.modified()) {
      throw new PipelineException(path + " is another file there");
    }
    Optional<RecordReader> opened =
        part.source()
            .call(
                () ->
                    open(
                        new FileInput(
                            Path.of(file.name()),
                            path,
                            pipeline.workspace().limits().unzippedSize())));
    if (opened.isEmpty()) {
      return Answer.refusing(FOR_THE_DRIVER);
    }
    RecordReader reader = context.own(opened.get());
    context.opened(reader);
    Path spool = Files.createTempFile(Path.of(assignment.folder()), "share", null);
    try (FileChannel out = FileChannel.open(spool, StandardOpenOption.WRITE)) {
      record(reader, out);
    }
    Optional<Ranged.End> end =
        reader instanceof Ranged.RangeReader range
            ? range.end()
            : Optional.of(new Ranged.End("", 0));
    return end.isEmpty()
        ? Answer.refusing(FOR_THE_DRIVER)
        : new Answer(
            null,
            spool.getFileName().toString(),
            Files.size(spool),
            records,
            reader instanceof Ranged.RangeReader range ? range.start() : "",
            end.get().state(),
            end.get().lines(),
            context.converters.changes(),
            context.remarks.notes(),
            context.texts);
  }

  private Optional<RecordReader> open(Input input) throws IOException {
    Source source = part.source().step();
    Assignment.Range range = assignment.range();
    String division = assignment.input().division();
    if (range != null) {
      return ((Ranged) source)
          .open(input, new Ranged.Range(range.from(), range.to(), 0, 0), context)
          .map(reader -> reader);
    }
    return Optional.of(
        division == null
            ? source.open(input, context)
            : ((Source.Divisible) source).open(input, division, context));
  }

  private void record(RecordReader reader, FileChannel out) {
    Content content = new Content();
    if (assignment.work().hashes()) {
      content.start(reader.schema(), null);
    }
    PassTally tally =
        new PassTally(new BadRecords(Allowance.parse("all"), context::sorter, new Secrets()));
    new PartFlow(part, pipeline.formats(), List.of(reader.schema()), this, tally, Runnable::run)
        .record(
            new BoundStep<>(part.source(), reader),
            content,
            assignment.work().mostRecords(),
            recording -> {
              try {
                for (ByteBuffer bytes = Spool.encode(recording, records); bytes.hasRemaining(); ) {
                  out.write(bytes);
                }
              } catch (IOException e) {
                throw new UncheckedIOException(e);
              }
              records += recording.records();
            });
  }

  @Override
  public Context contextOfStep(ConfiguredStep<?> step, List<Integer> inputs) {
    context.turnToSink(false);
    return context;
  }

  @Override
  public SinkWriter open(
      Part.Branch branch, Schema columns, List<Integer> inputs, boolean untouched)
      throws IOException {
    context.turnToSink(untouched);
    return assignment.work().sinks()
        ? context.own(branch.sink().step().open(columns, context))
        : (rows, rejects) -> {};
  }

  @Override
  public List<@Nullable String> valuesOf(List<String> placeholders, List<Integer> inputs) {
    return List.of();
  }

  /**
   * A worker need not have the passwords of the driver's connections. Any value that its own steps
   * lack shows in their signature.
   */
  private static final class Forgiving extends ForwardingMap<String, String> {
    @Override
    protected Map<String, String> delegate() {
      return System.getenv();
    }

    @Override
    public @Nullable String get(@Nullable Object name) {
      return containsKey(name) || String.valueOf(name).startsWith("FLATBED_")
          ? super.get(name)
          : "unset";
    }
  }
}
