package io.flatbed.core.config;

import io.flatbed.api.Option;
import org.jspecify.annotations.Nullable;

/** Which inputs one of the pipeline's {@code parts} takes. */
public record PartOptions(
    @Option("The entries of an archive, or the files that come together, to read. By default, all.")
        @Nullable EntryGlob entry,
    @Option("Whether a delivery may lack them.") boolean optional) {
  /** Those of a pipeline that has no parts. */
  static final PartOptions WHOLE = new PartOptions(null, false);
}
