package io.flatbed.launcher.command;

import io.flatbed.engine.Cancellation;
import io.flatbed.engine.Engine;
import io.flatbed.engine.Feed;
import io.flatbed.engine.PipelineText;
import io.flatbed.engine.StepCatalog;
import io.flatbed.launcher.terminal.Terminal;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * What every command works with.
 *
 * @param stop is cancelled when the process is to end
 */
public record Tools(Engine engine, Terminal terminal, Cancellation stop) {
  Feed load(Path file, SettingsOptions options) {
    return engine.load(PipelineText.inFile(file), options.settings(terminal)).feed();
  }

  /** The installed plugins, with those beside a pipeline if one is given. */
  StepCatalog catalog(@Nullable Path pipeline) {
    return pipeline == null ? engine.catalog() : engine.catalog(pipeline);
  }
}
