package io.flatbed.plugin.database.table;

import io.flatbed.api.Option;
import io.flatbed.api.data.Names;
import io.flatbed.api.option.Template;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The option {@code history}: how a table keeps the versions of a key. */
public record HistoryOptions(
    @Option(value = "The column for when a version began.", byDefault = "valid_from") String from,
    @Option(
            value = "The column for when it ended, which is null in the current one.",
            byDefault = "valid_to")
        String to,
    @Option("The table's columns whose change makes a new version. By default, all.")
        List<String> track,
    @Option("When the changes count from. By default, the delivery's time.")
        @Nullable Template at) {
  /** Those of {@code mode: history} alone. */
  static final HistoryOptions USUAL = new HistoryOptions("valid_from", "valid_to", List.of(), null);

  public HistoryOptions {
    if (Names.key(from).equals(Names.key(to))) {
      throw new IllegalArgumentException("from and to must be two columns");
    }
  }
}
