package io.flatbed.core.project;

import com.google.common.base.Suppliers;
import io.flatbed.core.config.Pipeline;
import io.flatbed.core.config.PipelineLoader;
import io.flatbed.core.config.Workspace;
import io.flatbed.core.config.yaml.InvalidPipelineException;
import io.flatbed.engine.Diagnostic;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** One pipeline's file, as it was read once. It is bound when that is first needed. */
public final class Member {
  private record Bound(
      Optional<Pipeline> pipeline,
      List<Diagnostic> mistakes,
      Optional<String> selection,
      Optional<Path> inbox) {}

  final Path file;

  final Optional<Workspace> workspace;
  private final Supplier<Bound> bound;

  private Member(Path file, Optional<Workspace> workspace, Supplier<Pipeline> binding) {
    this.file = file.toAbsolutePath().normalize();

    this.workspace = workspace;
    bound = Suppliers.memoize(() -> bind(binding));
  }

  static Member read(Path file, Supplier<PipelineLoader.Unbound> reading) {
    try {
      PipelineLoader.Unbound read = reading.get();
      return new Member(file, Optional.of(read.workspace()), read.binding());
    } catch (InvalidPipelineException e) {
      return new Member(
          file,
          Optional.empty(),
          () -> {
            throw e;
          });
    }
  }

  public Path file() {
    return file;
  }

  /** Its file's, if its own cannot be read. */
  public String name() {
    return workspace.map(found -> found.identity().name()).orElse(file.toString());
  }

  /** Nothing if it has mistakes of its own. */
  public Optional<Pipeline> pipeline() {
    return bound.get().pipeline();
  }

  List<Diagnostic> mistakes() {
    return bound.get().mistakes();
  }

  Optional<String> selection() {
    return bound.get().selection();
  }

  /** Whether a file is in the folder of its inbox. */
  boolean mayList(Path other) {
    return bound.get().inbox().filter(other::startsWith).isPresent();
  }

  /** Throws its mistakes, if it has any. */
  public Pipeline requirePipeline() {
    return pipeline().orElseThrow(() -> new InvalidPipelineException(mistakes()));
  }

  List<String> needs() {
    return pipeline().map(bound -> bound.timing().needs()).orElse(List.of());
  }

  private static Bound bind(Supplier<Pipeline> binding) {
    try {
      Pipeline pipeline = binding.get();
      return new Bound(
          Optional.of(pipeline),
          List.of(),
          pipeline.selection(),
          Optional.ofNullable(pipeline.files().inbox()).map(pipeline.workspace()::fixedFolder));
    } catch (InvalidPipelineException e) {
      return new Bound(Optional.empty(), e.diagnostics(), Optional.empty(), Optional.empty());
    }
  }
}
