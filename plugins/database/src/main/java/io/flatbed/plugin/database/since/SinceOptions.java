package io.flatbed.plugin.database.since;

import io.flatbed.api.Option;
import io.flatbed.api.option.Named;
import io.flatbed.plugin.database.spi.Database;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The options of a query that sends each row once. */
public record SinceOptions(
    @Option("A column that rises. Only rows that were not sent before are read.")
        @Nullable String since,
    @Option("How far below the mark a row may still commit: by default 10m, or 10000 for a number.")
        @Nullable LookBack lookBack,
    @Option(
            "The columns that tell a sent row that has changed from a new one. By default id, if"
                + " there is one.")
        List<String> key,
    @Option(
            "The connection that keeps the mark, unless a table sink has one. By default the"
                + " query's.")
        @Nullable Named<Database> marks) {
  public SinceOptions {
    if (since == null && (lookBack != null || !key.isEmpty() || marks != null)) {
      throw new IllegalArgumentException("look-back, key and marks go with since");
    }
  }
}
