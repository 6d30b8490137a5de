package io.flatbed.core.flow;

import io.flatbed.api.Stage;
import io.flatbed.api.data.Cells;
import io.flatbed.api.data.Column;
import io.flatbed.api.data.Names;
import io.flatbed.api.data.Schema;
import io.flatbed.api.problem.Problem;
import io.flatbed.api.problem.RejectedException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Brings the rows of several inputs under one set of columns: all that any has, matched by name.
 */
final class Alignment {
  private final List<Column> columns = new ArrayList<>();
  private final boolean declared;
  private final boolean inPlace;
  private final boolean ofOne;

  Alignment(List<Schema> schemas) {
    Schema first = schemas.get(0);
    ofOne = schemas.size() == 1;
    declared = schemas.stream().allMatch(Schema::isDeclared);
    inPlace = schemas.stream().allMatch(schema -> schema.names().equals(first.names()));
    columns.addAll(first.columns());
    Set<String> known = new HashSet<>(first.names().stream().map(Names::key).toList());
    for (Schema schema : inPlace ? List.<Schema>of() : schemas) {
      for (Column column : schema.columns()) {
        if (known.add(Names.key(column.name()))) {
          columns.add(new Column(columns.size(), column.name(), column.type(), false));
        }
      }
    }
  }

  /** The columns, of which those are absent that none of these inputs has. */
  Schema schemaOf(List<Schema> schemas) {
    Schema.Builder shared = new Schema.Builder(declared);
    for (Column column : columns) {
      shared.add(
          column.name(),
          column.type(),
          schemas.stream()
              .allMatch(schema -> sourceOf(column, schema).map(Column::absent).orElse(true)));
    }
    return shared.build();
  }

  boolean isOfOne() {
    return ofOne;
  }

  /** The columns that some of these inputs have, and others lack. */
  List<String> absentFromSome(List<Schema> schemas) {
    return columns.stream()
        .filter(
            column ->
                schemas.stream()
                        .map(schema -> sourceOf(column, schema).map(Column::absent).orElse(true))
                        .distinct()
                        .count()
                    > 1)
        .map(Column::name)
        .toList();
  }

  /** The stage that takes one input's rows there, if they need one. */
  Optional<Stage> stage(Schema input, Schema output) {
    List<Optional<Column>> sources =
        columns.stream().map(column -> sourceOf(column, input)).toList();
    return inPlace
        ? Optional.empty()
        : Optional.of(
            Stage.stateless(
                output,
                (batch, rejects) ->
                    batch.with(
                        sources.stream()
                            .map(
                                source ->
                                    source
                                        .map(batch::cells)
                                        .orElseGet(() -> Cells.repeat(null, batch.size())))
                            .toList())));
  }

  private Optional<Column> sourceOf(Column column, Schema input) {
    Optional<Column> source =
        inPlace ? Optional.of(input.columns().get(column.index())) : input.find(column.name());
    if (source.isPresent() && !source.get().type().equals(column.type())) {
      throw new RejectedException(
          List.of(
              Problem.inColumn(
                      column.name(),
                      "unlike-inputs",
                      "is "
                          + column.type()
                          + " in one input, and "
                          + source.get().type()
                          + " in another; send them apart")
                  .withAdvice("or give it a type in map-headers")));
    }
    return source;
  }
}
