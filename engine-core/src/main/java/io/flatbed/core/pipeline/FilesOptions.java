package io.flatbed.core.pipeline;

import io.flatbed.api.Option;
import io.flatbed.api.option.Placeholders;
import io.flatbed.api.option.Template;
import java.time.Duration;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The pipeline's {@code files}: which files are deliveries, and where they go afterwards. */
public record FilesOptions(
    @Option(
            value = "The files to load, as a glob that ignores letter case.",
            form = Option.Form.SHORTHAND)
        @Nullable String path,
    @Option("Where a loaded or duplicate file moves. Without it, the file stays.")
        @Nullable Template archive,
    @Option("Whether the archive gets a copy, and the file stays where it is.") boolean archiveCopy,
    @Option("Where a rejected file moves. Without it, the file stays.")
        @Nullable Template quarantine,
    @Option(value = "How long a matched file must be unchanged.", byDefault = "5s") Duration settle,
    @Option("A marker beside the file, without which the file is passed over.")
        @Nullable Template ready,
    @Option(value = "How often watch looks for files.", byDefault = "1s") Duration poll,
    @Option(value = "The order in which files load.", byDefault = "modified") Order order,
    @Option("A pattern for the name; its named groups become ${file.GROUP}.")
        @Nullable NamePattern match,
    @Option(value = "Fewer new files than this is a failure.", byDefault = "0") int expect,
    @Option("Fewer records reject a delivery: by default 0, or 1 if a sink replaces.")
        @Nullable Long minRows,
    @Option(value = "What to do with content that was appended before.", byDefault = "skip")
        Duplicates duplicates) {

  public FilesOptions {
    Stream.of(path, archive, quarantine, ready)
        .filter(Objects::nonNull)
        .forEach(place -> Placeholders.requireLocal(place.toString()));
  }

  /** Oldest first and then by name, or by name alone. */
  public enum Order {
    MODIFIED,
    NAME
  }

  /** Whether the ledger is asked about a file's content. */
  public enum Duplicates {
    SKIP,
    LOAD
  }
}
