package io.flatbed.core.share;

import static java.util.Objects.requireNonNullElse;

import io.flatbed.api.Environment;
import io.flatbed.api.Layout;
import io.flatbed.api.RecordReader;
import io.flatbed.api.Remarks;
import io.flatbed.api.commit.OutputFiles;
import io.flatbed.api.commit.Transaction;
import io.flatbed.api.convert.Conversion;
import io.flatbed.api.convert.Converter;
import io.flatbed.api.data.Column;
import io.flatbed.api.option.Placeholders;
import io.flatbed.api.option.Template;
import io.flatbed.api.problem.PipelineException;
import io.flatbed.core.config.Pipeline;
import io.flatbed.core.config.SettingValues;
import io.flatbed.core.context.PassRemarks;
import io.flatbed.core.context.ScratchContext;
import io.flatbed.core.convert.Converters;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What the steps get in a worker: the delivery's values, and nothing that lasts. */
final class ShareContext extends ScratchContext implements AutoCloseable {
  final PassRemarks remarks = new PassRemarks();
  final Converters converters;

  /** What the source has counted as content since it was opened. */
  final List<String> texts = new ArrayList<>();

  private final Assignment assignment;
  private final Pipeline pipeline;

  private @Nullable RecordReader source;
  private boolean untouched;

  ShareContext(Environment run, Pipeline pipeline, Assignment assignment) {
    super(run);
    this.pipeline = pipeline;
    this.assignment = assignment;
    converters = new Converters(pipeline.formats(), null);
  }

  /** The driver has opened the source too, and so knows what that has said. */
  void opened(RecordReader reader) {
    source = reader;
    texts.clear();
  }

  /** Says whether the sink that opens next gets the rows as they were read. */
  void turnToSink(boolean ofUntouchedRows) {
    untouched = ofUntouchedRows;
  }

  @Override
  public String delivery() {
    return assignment.delivery();
  }

  @Override
  public boolean isDryRun() {
    return assignment.work().dryRun();
  }

  @Override
  public Placeholders placeholders() {
    return new Placeholders() {
      @Override
      public String value(String name) {
        return SettingValues.covers(name)
            ? pipeline.workspace().settings().of(name)
            : Optional.ofNullable(assignment.placeholders().get(name))
                .orElseThrow(() -> dependent("asks for ${" + name + "} only as rows flow"));
      }

      @Override
      public Path path(Template template, Map<String, String> own) {
        return Path.of(assignment.folder(), "unused");
      }
    };
  }

  @Override
  public void define(String placeholder, String value) {
    if (source != null) {
      throw dependent("defines ${" + placeholder + "}");
    }
  }

  @Override
  public void countAsContent(String text) {
    texts.add(text);
  }

  @Override
  public Converter converter(Column from, Conversion to) {
    return (source == null
            ? converters
            : converters.forSource(source.delimiter().orElse(null), source.hasDateCells()))
        .converter(from, to);
  }

  @Override
  public char decimalMark() {
    return requireNonNullElse(pipeline.formats().decimal(), ".").charAt(0);
  }

  @Override
  public Optional<Layout> verbatim() {
    return untouched && source != null ? source.layout() : Optional.empty();
  }

  @Override
  public Remarks remarks() {
    return remarks;
  }

  @Override
  public OutputFiles outputs() {
    return scratchOutputs();
  }

  @Override
  public void enlist(Transaction transaction) {
    throw dependent("has a transaction");
  }

  /** It lies in the delivery's folder, which goes even if this process is killed. */
  @Override
  protected Path makeFile() throws IOException {
    return Files.createTempFile(Path.of(assignment.folder()), "scratch", null);
  }

  <T extends Closeable> T own(T thing) {
    return scope.own(thing);
  }

  @Override
  public void close() {
    scope.close();
  }

  private static PipelineException dependent(String fact) {
    return new PipelineException("it " + fact + ", and so is not independent");
  }
}
