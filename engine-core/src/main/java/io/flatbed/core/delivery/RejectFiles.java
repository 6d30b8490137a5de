package io.flatbed.core.delivery;

import io.flatbed.api.commit.OutputFiles;
import io.flatbed.api.option.Placeholders;
import io.flatbed.api.option.Template;
import io.flatbed.api.store.StagedFile;
import io.flatbed.api.store.Store;
import io.flatbed.core.commit.StagedFiles;
import io.flatbed.core.config.Pipeline;
import io.flatbed.core.context.PassRemarks;
import io.flatbed.core.disk.FileNames;
import io.flatbed.core.reject.Reasons;
import io.flatbed.core.reject.RejectFile;
import jakarta.inject.Inject;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;

/** Writes a reject file for each input that has bad records. */
final class RejectFiles {
  private final Pipeline pipeline;
  private final Store store;
  private final Pass.Factory passes;

  @Inject
  RejectFiles(Pipeline pipeline, Store store, Pass.Factory passes) {
    this.pipeline = pipeline;
    this.store = store;
    this.passes = passes;
  }

  /** Says which file is to have an input's bad records. */
  interface Destination {
    Path of(PartInput input) throws IOException;
  }

  /** Stages them, and gives their names. */
  Map<PartInput, String> write(Delivery delivery, StagedFiles files, boolean partial)
      throws IOException {
    Map<PartInput, String> written = new LinkedHashMap<>();
    Set<Path> taken = new HashSet<>();
    if (!delivery.options().dryRun()) {
      writeEach(
          delivery,
          partial,
          input -> {
            Path target = FileNames.freeAmong(nameFor(delivery, input), store::freeName, taken);
            OutputFiles.requireTextName(target.toString());
            written.put(input, target.toString());
            return files.stage(target, StagedFile.IfTaken.COUNT);
          });
    }
    return written;
  }

  void writeEach(Delivery delivery, boolean partial, Destination destination) throws IOException {
    if (delivery.bad().count() == 0) {
      return;
    }
    for (Reasons bad = delivery.bad().reasons(); bad.record() < Long.MAX_VALUE; ) {
      Map.Entry<Long, PartInput> holder = delivery.inputs().holding(bad.record());
      PartInput input = holder.getValue();
      Path file = destination.of(input);
      try (Pass again = passes.begin(delivery, new PassRemarks())) {
        again
            .reading(input)
            .reader()
            .run(
                source ->
                    RejectFile.write(
                        file,
                        source,
                        holder.getKey(),
                        bad,
                        Corrections.originOf(delivery, input),
                        partial));
      }
      bad.skipTo(delivery.inputs().endOf(holder.getKey()));
    }
  }

  /** The name tells which entry or sheet it is of, even if the pipeline's path does not. */
  private Path nameFor(Delivery delivery, PartInput input) {
    Template template = pipeline.rejects().path();
    Path path = input.values.path(template, Map.of());
    boolean isInside = !input.bytes.entry.isEmpty() || input.distinction.isPresent();
    if (!delivery.inputs().areSeveral()
        || !isInside
        || template.placeholders().contains(Placeholders.INPUT)) {
      return path;
    }
    String own =
        input.distinction.orElse(
            input.bytes.entry.replaceFirst("(?s).*/", "").replaceFirst("(?s)(?<=.)\\..*", ""));
    return path.resolveSibling(
        path.getFileName()
            .toString()
            .replaceFirst(
                "(?i)((?:\\.[^.]+)?(?:\\.gz|\\.zip)?)$",
                Matcher.quoteReplacement("_" + FileNames.escape(own)) + "$1"));
  }
}
