package io.flatbed.plugin.ssis.draft;

import io.flatbed.api.data.Names;
import io.flatbed.api.option.Template;
import io.flatbed.plugin.ssis.sql.TableRef;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A sink, with the steps that its rows alone take. */
public final class SinkDraft {
  public final Step sink;
  public final Findings.Item item;
  public List<Step> steps = List.of();
  public String when = "";

  /** Null for a sink of files. */
  public final @Nullable Target target;

  /** The old path of a file. */
  public String oldPath = "";

  public final List<Template> before = new ArrayList<>();
  public final List<Template> after = new ArrayList<>();

  /**
   * A table to write.
   *
   * @param columns for each of the table's, the row's
   * @param offered all that the rows have
   */
  public record Target(
      String connection, TableRef table, Map<String, String> columns, List<String> offered) {
    /** Whether each column finds its place by its name. */
    public boolean matchesByName() {
      return offered.size() == columns.size()
          && columns.entrySet().stream()
              .allMatch(column -> Names.key(column.getKey()).equals(Names.key(column.getValue())));
    }
  }

  public SinkDraft(Step sink, @Nullable Target target, Findings.Item item) {
    this.sink = sink;
    this.target = target;
    this.item = item;
  }

  public boolean writes(String connection, TableRef table) {
    return target != null
        && target.connection().equals(connection)
        && target.table().isSameAs(table);
  }

  public String mode() {
    return String.valueOf(sink.options().entries().getOrDefault("mode", "append"));
  }

  /** As it is written, but for its steps. */
  public Options options() {
    Options options = Options.none();
    if (target != null) {
      options.with("name", target.table().toString());
    }
    return options
        .withAll(sink.options())
        .withAny("when", when)
        .withAny("columns", target == null || target.matchesByName() ? Map.of() : target.columns())
        .withAny("before", before)
        .withAny("after", after)
        .withAny("steps", steps);
  }
}
