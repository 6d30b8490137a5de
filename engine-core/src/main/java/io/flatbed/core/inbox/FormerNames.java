package io.flatbed.core.inbox;

import static java.util.stream.Collectors.joining;

import io.flatbed.api.problem.FailedException;
import io.flatbed.core.config.Pipeline;
import io.flatbed.core.config.Workspace;
import io.flatbed.core.disk.Disk;
import io.flatbed.core.state.StoredJson;
import io.flatbed.core.step.ConfiguredStep;
import io.flatbed.core.support.Digests;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the state that a pipeline had before it was renamed: that of one with the same source and
 * sinks, whose YAML file was this one or is gone.
 */
@Singleton
public final class FormerNames {
  private static final String DEFINITION = "definition.json";

  /** An earlier name, its folder of state, and the files that it saw. */
  public record Former(String name, Path state, SeenFiles seen) {}

  private record Definition(String name, String file, String work) {}

  private final Workspace workspace;
  private final SeenFiles seen;
  private final Disk disk;
  private final Definition own;
  private @Nullable List<Former> found;

  @Inject
  FormerNames(Pipeline pipeline, SeenFiles seen, Disk disk) {
    workspace = pipeline.workspace();
    this.seen = seen;
    this.disk = disk;
    own =
        new Definition(
            workspace.identity().name(),
            workspace.state().home().relativize(workspace.identity().file()).toString(),
            Digests.of(
                pipeline.parts().stream().map(part -> part.source().digest()).collect(joining()),
                Stream.concat(pipeline.sinks().stream(), pipeline.task().orElse(List.of()).stream())
                    .map(ConfiguredStep::digest)
                    .collect(joining())));
  }

  /** Notes what the pipeline is now, for the day that it has another name. */
  public void noteDefinition() throws IOException {
    Path file = workspace.state().resolve(DEFINITION);
    byte[] current = StoredJson.write(own);
    if (!Files.exists(file) || !Arrays.equals(Files.readAllBytes(file), current)) {
      disk.replace(file, current);
    }
  }

  public synchronized List<Former> all() throws IOException {
    if (found == null && Files.notExists(Disk.parent(workspace.state().path()))) {
      return List.of();
    } else if (found == null) {
      List<Former> formers = new ArrayList<>();
      Path ownState = workspace.state().path();
      try (DirectoryStream<Path> states =
          Files.newDirectoryStream(Disk.parent(ownState), state -> !state.equals(ownState))) {
        for (Path state : states) {
          definitionIn(state)
              .filter(this::wasThisPipeline)
              .ifPresent(old -> formers.add(new Former(old.name(), state, seen.ofState(state))));
        }
      }
      found = formers;
    }
    return found;
  }

  /** What is wrong with another pipeline's state must not stop this one. */
  private static Optional<Definition> definitionIn(Path state) {
    try {
      return StoredJson.read(state.resolve(DEFINITION), Definition.class);
    } catch (IOException | FailedException e) {
      return Optional.empty();
    }
  }

  private boolean wasThisPipeline(Definition other) {
    return own.work().equals(other.work())
        && (own.file().equals(other.file())
            || Files.notExists(workspace.state().home().resolve(other.file())));
  }
}
