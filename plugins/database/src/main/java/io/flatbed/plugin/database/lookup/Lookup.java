package io.flatbed.plugin.database.lookup;

import static java.util.Objects.requireNonNull;

import io.flatbed.api.Context;
import io.flatbed.api.Environment;
import io.flatbed.api.Inspectable;
import io.flatbed.api.Option;
import io.flatbed.api.Stage;
import io.flatbed.api.Step;
import io.flatbed.api.Transform;
import io.flatbed.api.data.Column;
import io.flatbed.api.data.Schema;
import io.flatbed.api.data.Type;
import io.flatbed.api.option.Named;
import io.flatbed.api.option.Template;
import io.flatbed.plugin.database.spi.Database;
import io.flatbed.plugin.database.spi.Table;
import io.flatbed.plugin.database.spi.TableName;
import io.flatbed.plugin.database.spi.session.Inspection;
import io.flatbed.plugin.database.spi.session.Sql;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

@Step(name = "lookup", doc = "Adds columns from the matching rows of a table, a query or a file.")
public record Lookup(
    @Option(value = "The connection to use.", byDefault = "default") Named<Database> connection,
    @Option("The table or view to look in.") @Nullable TableName table,
    @Option("In place of table: a query, which runs once.") @Nullable Template query,
    @Option("In place of table: a delimited file with a header, or a workbook.")
        @Nullable Template file,
    @Option("A SQL condition; only the table's rows that meet it count.") @Nullable Template where,
    @Option("For each of its columns to match, the column that it must equal.")
        Map<String, String> match,
    @Option("For each column to add, its column to take it from.") Map<String, String> take,
    @Option(
            value =
                "Whether a row with no match is bad, gets nulls, or has its key inserted in the"
                    + " table.",
            byDefault = "reject")
        Missing missing,
    @Option(
            value =
                "Whether a row with several matches is bad, takes the first, or becomes a row for"
                    + " each.",
            byDefault = "reject")
        Several several)
    implements Transform, Inspectable {
  /** What becomes of a row that matches nothing. */
  public enum Missing {
    REJECT,
    EMPTY,
    CREATE
  }

  /** What becomes of a row that matches more than one. */
  public enum Several {
    REJECT,
    FIRST,
    ALL
  }

  public Lookup {
    if (Stream.of(table, query, file).filter(Objects::nonNull).count() != 1) {
      throw new IllegalArgumentException("needs one of table, query and file");
    }
    if (match.isEmpty()) {
      throw new IllegalArgumentException("needs match, such as match: {code: country_code}");
    }
    if (table == null && (where != null || missing == Missing.CREATE)) {
      throw new IllegalArgumentException(
          (where != null ? "where" : "missing: create") + " goes with table");
    }
    if (where != null && missing == Missing.CREATE) {
      throw new IllegalArgumentException(
          "a row that missing: create makes might not meet where; put those values in match");
    }
    Stream.of(where, query).filter(Objects::nonNull).forEach(Sql::requireBindable);
  }

  @Override
  public Stage bind(Schema input, Context context) throws IOException {
    List<Column> keys = match.values().stream().map(input::column).toList();
    return new LookupStage(
        this,
        input,
        keys,
        reference(keys.stream().map(key -> key.type().kind()).toList(), context),
        context);
  }

  /** A delivery's inputs share it, unless they fill its placeholders differently. */
  private Reference reference(List<Type.Kind> keys, Context context) throws IOException {
    List<String> values =
        Stream.of(where, query, file)
            .filter(Objects::nonNull)
            .flatMap(template -> template.placeholders().stream())
            .map(context.placeholders()::value)
            .toList();
    return context
        .stepScope()
        .share(
            List.of(values, keys),
            Reference.class,
            () -> {
              if (file != null) {
                return new IndexedRows(
                    this,
                    new FileRows(context.placeholders().path(file, Map.of()), context),
                    keys,
                    context);
              }
              LookupSession session = LookupSession.of(this, context);
              return query != null
                  ? new IndexedRows(this, new QueryRows(query, session, context), keys, context)
                  : ProbeThenRead.of(this, requireNonNull(table), session, context);
            });
  }

  @Override
  public List<String> inspect(Environment environment) throws IOException {
    if (file != null) {
      return file.placeholders().isEmpty()
          ? List.of(
              "the file "
                  + FileRows.require(environment.path(file.fill(name -> name)), environment)
                      .getFileName()
                  + " is there to look up in")
          : List.of();
    }
    return Inspection.of(
        connection,
        environment,
        (session, found) -> {
          if (table != null) {
            Optional<Table> described = session.describe(table);
            described.ifPresent(
                there ->
                    Stream.concat(match.keySet().stream(), take.values().stream())
                        .forEach(there::column));
            found.add(
                "the table "
                    + table
                    + (described.isPresent()
                        ? " has the columns to look up"
                        : " is missing; unless a sink's create script makes it, the lookup will"
                            + " fail"));
          }
        });
  }
}
