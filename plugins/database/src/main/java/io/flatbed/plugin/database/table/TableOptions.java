package io.flatbed.plugin.database.table;

import static java.util.Objects.requireNonNullElse;

import io.flatbed.api.Option;
import io.flatbed.plugin.database.spi.TableName;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One table of a sink, and those below it. */
public record TableOptions(
    @Option(value = "The table, with its schema if need be.", form = Option.Form.SHORTHAND)
        TableName name,
    @Option("How rows are written: by default append, or as the parent's are.") @Nullable Mode mode,
    @Option("The table's columns that tell one row from another, within its parent.")
        List<String> key,
    @Option("For each of the table's columns, the column to fill it from. By default, names match.")
        Map<String, String> columns,
    @Option("A condition; only rows that meet it go to this table and those below it.")
        @Nullable String when,
    @Option("Which of the rows with one key counts. By default they must agree.")
        @Nullable Repeats repeats,
    @Option("Whether the file may give the values of an identity column.") boolean keepIdentity,
    @Option("For a child, its column that takes the parent's key. By default a foreign key tells.")
        @Nullable String parent,
    @Option("Tables whose rows belong to this table's.") List<TableOptions> children) {

  /** Which of the rows with one key counts. */
  public enum Repeats {
    FIRST,
    LAST
  }

  public TableOptions {
    if (key.isEmpty() && !children.isEmpty()) {
      throw new IllegalArgumentException(name + " has children, and so needs a key");
    }
    if (key.isEmpty() && repeats != null) {
      throw new IllegalArgumentException(name + " has repeats, and so needs a key");
    }
  }

  /** Checks what depends on the mode that the table has from above. */
  void check(Mode inherited, boolean isChild) {
    Mode own = modeUnder(inherited);
    if (own.strategy().inserts() != WriteStrategy.Inserts.EVERY_ROW && key.isEmpty()) {
      throw new IllegalArgumentException("in mode " + own + ", " + name + " needs a key");
    }
    if (isChild && (own == Mode.REPLACE) != (inherited == Mode.REPLACE)) {
      throw new IllegalArgumentException(
          "mode replace holds for a table and all below it; set it at the top, and on no child");
    }
    if (own == Mode.HISTORY && (isChild || !children.isEmpty())) {
      throw new IllegalArgumentException("mode history keeps one table; give it a sink of its own");
    }
    if (!isChild && parent != null) {
      throw new IllegalArgumentException("only a child has a parent");
    }
    children.forEach(child -> child.check(own, true));
  }

  Mode modeUnder(Mode inherited) {
    return requireNonNullElse(mode, inherited);
  }

  /** The mode of this table and of each below it. */
  Stream<Mode> modes(Mode inherited) {
    Mode own = modeUnder(inherited);
    return Stream.concat(Stream.of(own), children.stream().flatMap(child -> child.modes(own)));
  }
}
