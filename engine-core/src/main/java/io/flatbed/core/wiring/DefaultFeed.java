package io.flatbed.core.wiring;

import io.flatbed.api.commit.Effect;
import io.flatbed.core.check.PipelineCheck;
import io.flatbed.core.config.Pipeline;
import io.flatbed.core.delivery.Preview;
import io.flatbed.core.run.PipelineRun;
import io.flatbed.engine.Diagnostic;
import io.flatbed.engine.Feed;
import io.flatbed.engine.HistoryPage;
import io.flatbed.engine.HistoryQuery;
import io.flatbed.engine.PreviewResult;
import io.flatbed.engine.Run;
import io.flatbed.engine.RunListener;
import io.flatbed.engine.RunOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** The one {@link Feed}. Each use of it is wired anew, so that no two share a state. */
record DefaultFeed(Pipeline pipeline, DefaultEngine engine) implements Feed {
  private static final RunOptions LOOKING = new RunOptions(true, false);

  @Override
  public String name() {
    return pipeline.workspace().identity().name();
  }

  @Override
  public List<Effect> effects() {
    return pipeline.effects(Effect.class);
  }

  @Override
  public Run begin(RunOptions options, RunListener listener) throws IOException {
    return engine.make(PipelineRun.class, pipeline, options, listener);
  }

  @Override
  public List<Diagnostic> check() throws IOException {
    return toLookWith(PipelineCheck.class).run();
  }

  @Override
  public PreviewResult preview(int rows) throws IOException {
    return toLookWith(Preview.class).of(null, rows);
  }

  @Override
  public PreviewResult preview(Path file, int rows) throws IOException {
    return toLookWith(Preview.class).of(file, rows);
  }

  @Override
  public HistoryPage history(HistoryQuery query) throws IOException {
    return engine.history(pipeline.workspace(), query);
  }

  @Override
  public String toString() {
    return name();
  }

  private <T> T toLookWith(Class<T> part) throws IOException {
    return engine.make(part, pipeline, LOOKING, result -> {});
  }
}
