package io.flatbed.core.facade;

import io.flatbed.api.Source;
import io.flatbed.api.commit.FileEffect;
import io.flatbed.api.commit.TableEffect;
import io.flatbed.core.config.Part;
import io.flatbed.core.config.Pipeline;
import io.flatbed.core.step.ConfiguredStep;
import io.flatbed.core.support.Secrets;
import io.flatbed.engine.Outline;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Describes a pipeline for a picture. */
record Outlines(Secrets secrets) {
  Outline of(Pipeline pipeline) {
    return new Outline(
        shown(pipeline.files().path()),
        pipeline.timing().needs(),
        shown(pipeline.timing().schedule()),
        shown(pipeline.timing().due()),
        pipeline.parts().stream().map(this::of).toList(),
        names(pipeline.task().orElse(List.of())),
        names(pipeline.notifications().stream().map(Pipeline.Notification::notifier).toList()),
        pipeline.readsFiles(),
        pipeline.task().isEmpty() && pipeline.source().step() instanceof Source.Replayable);
  }

  private Outline.Part of(Part part) {
    return new Outline.Part(
        shown(part.options().entry()),
        part.source().installed().name(),
        names(part.steps()),
        part.branches().stream().map(this::of).toList());
  }

  private Outline.Branch of(Part.Branch branch) {
    return new Outline.Branch(
        shown(branch.when()),
        names(branch.steps()),
        branch.sink().installed().name(),
        branch.effects().stream()
            .map(
                effect ->
                    effect instanceof TableEffect table
                        ? table.table()
                        : ((FileEffect) effect).path().toString())
            .map(secrets::redact)
            .distinct()
            .toList());
  }

  private Optional<String> shown(@Nullable Object option) {
    return Optional.ofNullable(option).map(Object::toString).map(secrets::redact);
  }

  private static List<String> names(List<? extends ConfiguredStep<?>> steps) {
    return steps.stream().map(step -> step.installed().name()).toList();
  }
}
