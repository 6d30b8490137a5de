package io.flatbed.api.data;

import static java.util.stream.Collectors.joining;

import io.flatbed.api.problem.PipelineException;
import io.flatbed.api.problem.Problem;
import io.flatbed.api.problem.RejectedException;
import io.flatbed.api.problem.Spelling;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The columns of a stream of rows, in order. Several may share a name. */
public final class Schema {
  private final List<Column> columns;
  private final boolean declared;
  private final Map<String, List<Column>> byKey;

  private Schema(List<Column> columns, boolean declared, Map<String, List<Column>> byKey) {
    this.columns = List.copyOf(columns);
    this.declared = declared;
    this.byKey = byKey;
  }

  /** Text columns, as a file's header names them. */
  public static Schema ofText(List<String> names) {
    Builder schema = new Builder(false);
    names.forEach(name -> schema.add(name, Type.TEXT));
    return schema.build();
  }

  /** Every column. */
  public List<Column> columns() {
    return columns;
  }

  /** Every column's name. */
  public List<String> names() {
    return columns.stream().map(Column::name).toList();
  }

  /** Whether the pipeline, not the sender, chose these columns, and so is to blame for a misfit. */
  public boolean isDeclared() {
    return declared;
  }

  /** The columns whose names {@link Names#key match} this one. */
  public List<Column> matching(String name) {
    return Collections.unmodifiableList(byKey.getOrDefault(Names.key(name), List.of()));
  }

  /**
   * The one column of this name, if there is any; throws a {@link #misfit} if there are several.
   */
  public Optional<Column> find(String name) {
    List<Column> found = matching(name);
    if (found.size() > 1) {
      String places =
          found.stream()
              .map(c -> "\"" + c.name() + "\" (column " + (c.index() + 1) + ")")
              .limit(5)
              .collect(joining(" and "));
      throw misfit(
          Problem.inColumn(
              name, "repeated-column", "could be " + places + "; rename or remove one"));
    }
    return found.stream().findFirst();
  }

  /** The one column of this name; throws a {@link #misfit} if there is none or several. */
  public Column column(String name) {
    return find(name)
        .orElseThrow(
            () ->
                misfit(
                    Problem.inColumn(
                        name,
                        "missing-column",
                        "there is no such column; " + Spelling.hint(name, names()))));
  }

  /**
   * The exception for columns that are not what a step needs: a {@link PipelineException} if they
   * were declared, and otherwise a {@link RejectedException}.
   */
  public RuntimeException misfit(Problem problem) {
    if (declared) {
      return new PipelineException(
          (problem.column() == null ? "" : problem.column() + ": ") + problem.message());
    }
    return new RejectedException(List.of(problem));
  }

  /** These columns with one more, which takes the place of any that has its name. */
  public Schema with(String name, Type type, boolean absent) {
    int index = find(name).map(Column::index).orElse(columns.size());
    List<Column> changed = new ArrayList<>(columns);
    changed.add(
        index,
        new Column(
            index, index < columns.size() ? changed.remove(index).name() : name, type, absent));
    Map<String, List<Column>> changedByKey = new HashMap<>(byKey);
    changedByKey.put(Names.key(name), List.of(changed.get(index)));
    return new Schema(changed, declared, changedByKey);
  }

  /** Collects the columns of a schema. */
  public static final class Builder {
    private final List<Column> columns = new ArrayList<>();
    private final boolean declared;

    /** Starts with no columns; see {@link Schema#isDeclared}. */
    public Builder(boolean declared) {
      this.declared = declared;
    }

    /** Adds a column that the delivery has. */
    public Builder add(String name, Type type) {
      return add(name, type, false);
    }

    /** Adds a column. */
    public Builder add(String name, Type type, boolean absent) {
      columns.add(new Column(columns.size(), name, type, absent));
      return this;
    }

    /** Adds a column like one of another schema. */
    public Builder add(Column column) {
      return add(column.name(), column.type(), column.absent());
    }

    /** Makes the schema. */
    public Schema build() {
      Map<String, List<Column>> byKey = new HashMap<>();
      for (Column column : columns) {
        byKey.computeIfAbsent(Names.key(column.name()), key -> new ArrayList<>(1)).add(column);
      }
      return new Schema(columns, declared, byKey);
    }
  }
}
