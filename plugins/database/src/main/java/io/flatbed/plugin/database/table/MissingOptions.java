package io.flatbed.plugin.database.table;

import io.flatbed.api.Option;
import io.flatbed.api.option.Template;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The option {@code missing}: what becomes of a table's rows whose key the delivery lacks. */
public record MissingOptions(
    @Option(
            value = "To delete them or, in mode history, to close them.",
            form = Option.Form.SHORTHAND)
        @Nullable Action action,
    @Option("To mark them: for some of the table's columns, the value to give it.")
        Map<String, Template> set,
    @Option(
            value = "More of them than this reject the delivery, unless it is forced.",
            byDefault = "50%")
        Share atMost) {
  /** What can be done in place of marking. */
  public enum Action {
    DELETE
  }

  public MissingOptions {
    if ((action == null) == set.isEmpty()) {
      throw new IllegalArgumentException(
          "is written delete, {action: delete, at-most: 10%} or {set: {COLUMN: VALUE}}");
    }
  }

  boolean deletes() {
    return action != null;
  }
}
