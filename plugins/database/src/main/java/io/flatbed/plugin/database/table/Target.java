package io.flatbed.plugin.database.table;

import io.flatbed.api.Conditions;
import io.flatbed.api.commit.TableEffect;
import io.flatbed.api.convert.Converter;
import io.flatbed.api.data.Column;
import io.flatbed.api.data.Type;
import io.flatbed.plugin.database.spi.ColumnType;
import io.flatbed.plugin.database.spi.Table;
import io.flatbed.plugin.database.spi.TableColumn;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One table of a sink, bound to the incoming columns and to the table's own.
 *
 * @param position its place in {@link #andBelow} of the top table
 * @param links the columns that take an ancestor's key
 * @param parent the position of the table above, or -1
 */
record Target(
    int position,
    int parent,
    TableOptions options,
    WriteStrategy strategy,
    Table table,
    List<Field> fields,
    List<Link> links,
    Conditions.@Nullable Condition when,
    List<Target> children,
    @Nullable Versioning versioning) {
  /**
   * The columns of a table that keeps versions.
   *
   * @param carried those that the delivery lacks, and that a new version takes from the one before
   */
  record Versioning(
      TableColumn from, TableColumn to, List<Field> tracked, List<TableColumn> carried) {}

  /**
   * A column that the delivery fills.
   *
   * @param index its place among the fields
   */
  record Field(
      int index, Column from, TableColumn to, Converter converter, boolean inKey, boolean inScope) {
    /** Its name in the work table. */
    String staged() {
      return "c" + index;
    }
  }

  /** A column that takes the value of {@code key} in the ancestor at a position. */
  record Link(TableColumn column, int ancestor, TableColumn key) {
    /** How the value is held on its way down. Only text needs the collation of its staged form. */
    ColumnType type() {
      return key.type().holds().kind() == Type.Kind.TEXT
          ? key.type()
          : key.type().stagedAs(key.type().sql());
    }

    /** The name under which the ancestor's value is handed down. */
    String handedDown(Target top) {
      return "k" + ancestor + "_" + top.andBelow().get(ancestor).table().columns().indexOf(key);
    }
  }

  Target with(Versioning own) {
    return new Target(
        position, parent, options, strategy, table, fields, links, when, children, own);
  }

  /** The field that fills one of the table's columns. */
  Optional<Field> fieldFor(TableColumn column) {
    return fields.stream().filter(field -> field.to().name().equals(column.name())).findFirst();
  }

  boolean isChild() {
    return parent >= 0;
  }

  List<Field> key() {
    return fields.stream().filter(Field::inKey).toList();
  }

  List<Field> scope() {
    return fields.stream().filter(Field::inScope).toList();
  }

  /** The fields outside the key. */
  List<Field> others() {
    return fields.stream().filter(field -> !field.inKey()).toList();
  }

  /** The identity columns into which rows are inserted with the delivery's own values. */
  List<TableColumn> keptIdentities() {
    return fields.stream()
        .map(Field::to)
        .filter(
            to ->
                to.fill() == TableColumn.Fill.IDENTITY
                    && strategy.inserts() != WriteStrategy.Inserts.NOTHING)
        .toList();
  }

  List<Link> linksToParent() {
    return links.stream().filter(link -> link.ancestor() == parent).toList();
  }

  /** This table and all below it, each before its children. */
  List<Target> andBelow() {
    return Stream.concat(
            Stream.of(this), children.stream().flatMap(child -> child.andBelow().stream()))
        .toList();
  }

  String name() {
    return options.name().toString();
  }

  /** Whether its rows just go in, whatever the table holds. */
  boolean isPlainAppend() {
    return strategy.effect() == TableEffect.Kind.APPENDS && key().isEmpty();
  }
}
