package io.flatbed.plugin.postgresql;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.flatbed.api.convert.Restriction;
import io.flatbed.api.data.Cells;
import io.flatbed.api.data.Type;
import io.flatbed.api.data.Words;
import io.flatbed.plugin.database.spi.ColumnType;
import io.flatbed.plugin.database.spi.Dialect;
import io.flatbed.plugin.database.spi.Queries;
import io.flatbed.plugin.database.spi.Restrictions;
import io.flatbed.plugin.database.spi.Table;
import io.flatbed.plugin.database.spi.TableColumn;
import io.flatbed.plugin.database.spi.TableName;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Describes PostgreSQL's tables from its catalogue. */
final class PostgresCatalog {
  // COPY skips rules and row security, and each of a delivery's several COPYs would fire statement
  // triggers and check a table's foreign keys to itself. The driver reads nothing during a COPY, so
  // the notices of a trigger before each row, or of a function in a check, default or index, would
  // bring both sides to a halt.
  private static final String TABLE =
      """
      SELECT c.oid, format('%I.%I', n.nspname, c.relname),
        c.relkind IN ('r', 'p') AND NOT c.relhasrules AND NOT c.relrowsecurity
          AND NOT EXISTS (SELECT FROM pg_trigger g WHERE g.tgrelid = c.oid AND g.tgtype & 1 = 0)
          AND NOT EXISTS (SELECT FROM pg_trigger g WHERE g.tgtype & 7 = 7
            AND (g.tgrelid = c.oid OR g.tgrelid IN (SELECT relid FROM pg_partition_tree(c.oid))))
          AND NOT EXISTS (SELECT FROM pg_constraint k WHERE k.conrelid = c.oid AND k.confrelid = c.oid)
          AND NOT EXISTS (
            WITH tree (id) AS (SELECT c.oid UNION SELECT relid FROM pg_partition_tree(c.oid)),
            owners (class, id) AS (
              SELECT 'pg_class'::regclass::oid, id FROM tree
              UNION SELECT 'pg_type'::regclass::oid, a.atttypid FROM pg_attribute a WHERE a.attrelid = c.oid AND a.attnum > 0),
            parts (class, id) AS (
              TABLE owners
              UNION SELECT d.classid, d.objid FROM owners o JOIN pg_depend d ON d.refclassid = o.class AND d.refobjid = o.id
              WHERE d.deptype = 'a' AND d.classid IN ('pg_constraint'::regclass, 'pg_attrdef'::regclass, 'pg_class'::regclass))
            SELECT FROM parts o JOIN pg_depend d ON d.classid = o.class AND d.objid = o.id AND d.refclassid = 'pg_proc'::regclass
            JOIN pg_proc p ON p.oid = d.refobjid JOIN pg_language l ON l.oid = p.prolang WHERE l.lanname NOT IN ('c', 'internal')),
        EXISTS (SELECT FROM pg_trigger g WHERE g.tgrelid = c.oid AND g.tgtype & 7 = 7),
        c.relhasrules OR EXISTS (SELECT FROM pg_trigger g WHERE g.tgtype & 3 = 3 AND g.tgtype & 20 <> 0
          AND (g.tgrelid = c.oid OR g.tgrelid IN (SELECT relid FROM pg_partition_tree(c.oid))))
      FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
      WHERE c.oid = COALESCE(to_regclass(?), to_regclass(?))\
      """;
  private static final String COLUMNS =
      """
      WITH RECURSIVE base (attnum, type, mod, has_default) AS (
        SELECT attnum, atttypid, atttypmod, atthasdef FROM pg_attribute WHERE attrelid = ?::oid AND attnum > 0 AND NOT attisdropped
        UNION ALL
        SELECT b.attnum, t.typbasetype, t.typtypmod, b.has_default OR t.typdefaultbin IS NOT NULL
        FROM base b JOIN pg_type t ON t.oid = b.type AND t.typtype = 'd')
      SELECT a.attname, t.typname, format_type(b.type, b.mod) AS declared, format_type(b.type, -1) AS unbounded,
        (WITH RECURSIVE element (type) AS (
          SELECT t.typelem WHERE t.typcategory = 'A'
          UNION SELECT d.typbasetype FROM element e JOIN pg_type d ON d.oid = e.type AND d.typtype = 'd')
          SELECT format_type(e.type, -1) FROM element e JOIN pg_type d ON d.oid = e.type AND d.typtype <> 'd') AS element, a.attnotnull, b.has_default,
        a.attgenerated <> '' AS computed, pg_get_serial_sequence(a.attrelid::regclass::text, a.attname) IS NOT NULL AS numbered,
        (SELECT format('%I.%I', n.nspname, c.collname) FROM pg_collation c JOIN pg_namespace n ON n.oid = c.collnamespace
          WHERE c.oid = a.attcollation AND c.collname <> 'default') AS collation
      FROM base b JOIN pg_type t ON t.oid = b.type AND t.typtype <> 'd'
        JOIN pg_attribute a ON a.attrelid = ?::oid AND a.attnum = b.attnum
      ORDER BY a.attnum\
      """;
  private static final String KEYS =
      """
      SELECT k.conname, a.attname, CASE WHEN k.contype = 'f' THEN format('%I.%I', n.nspname, p.relname) END, pa.attname
      FROM pg_constraint k CROSS JOIN unnest(k.conkey, k.confkey) AS u (own, theirs)
        JOIN pg_attribute a ON a.attrelid = k.conrelid AND a.attnum = u.own
        LEFT JOIN pg_class p ON p.oid = k.confrelid
        LEFT JOIN pg_namespace n ON n.oid = p.relnamespace
        LEFT JOIN pg_attribute pa ON pa.attrelid = k.confrelid AND pa.attnum = u.theirs
      WHERE k.conrelid = ?::oid AND k.contype IN ('p', 'f') ORDER BY k.conname\
      """;

  private static final String IN_EVERY_SCHEMA =
      """
      WITH found AS (
        SELECT n.nspname, format('%I.%I', n.nspname, c.relname) AS name,
          has_schema_privilege(n.oid, 'USAGE') AND has_table_privilege(c.oid, 'SELECT') AS readable, has_table_privilege(c.oid, 'INSERT') AS writable
        FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
        WHERE c.relname = ?::name AND c.relkind IN ('r', 'p', 'v') AND c.relpersistence <> 't')
      SELECT name FROM found WHERE readable OR NOT EXISTS (SELECT FROM found WHERE readable)
      ORDER BY writable DESC, nspname <> 'public', nspname\
      """;
  private static final Pattern SIZES = Pattern.compile("\\((\\d+)(?:,(-?\\d+))?\\)");
  private static final int SECOND_DECIMALS = 6;

  /** The types that cut or round even with no bound declared. */
  private static final Map<String, String> WIDER =
      Map.of("name", "text", "\"char\"", "text", "real", "double precision", "date", "timestamp");

  private static final Restriction NO_NUL =
      new Restriction(
          "nul-character",
          "has a NUL character, which PostgreSQL cannot store; remove it",
          PostgresCatalog::hasNoNul);

  private record Found(
      String oid, String sql, boolean takesCopy, boolean hasRowTrigger, boolean intercepted) {}

  private final Connection connection;
  private final Dialect dialect;

  PostgresCatalog(Connection connection, Dialect dialect) {
    this.connection = connection;
    this.dialect = dialect;
  }

  List<String> findInEverySchema(String table) throws SQLException {
    return Queries.list(connection, IN_EVERY_SCHEMA, List.of(table), row -> row.getString(1));
  }

  Optional<Table> describe(TableName name) throws SQLException {
    String toTheLetter =
        name.parts().stream().map(part -> dialect.quote(part.text())).collect(joining("."));
    List<Found> tables =
        Queries.list(
            connection,
            TABLE,
            List.of(dialect.quote(name), toTheLetter),
            row ->
                new Found(
                    row.getString(1),
                    row.getString(2),
                    row.getBoolean(3),
                    row.getBoolean(4),
                    row.getBoolean(5)));
    if (tables.isEmpty()) {
      return Optional.empty();
    }
    Found table = tables.get(0);
    List<TableColumn> columns =
        Queries.list(
            connection, COLUMNS, List.of(table.oid(), table.oid()), row -> column(row, table));
    List<Table.Reference> keys =
        Queries.list(
            connection,
            KEYS,
            List.of(table.oid()),
            row ->
                new Table.Reference(
                    row.getString(1),
                    requireNonNullElse(row.getString(3), ""),
                    row.getString(2),
                    requireNonNullElse(row.getString(4), "")));
    // Only the server knows the binary form of the types that are staged as others.
    boolean takesCopy =
        table.takesCopy()
            && columns.stream()
                .allMatch(
                    column ->
                        column.type().stagedPlainly().equals(column.type().sql())
                            && !column.type().sql().equals("bytea"));
    return Optional.of(
        Table.of(table.sql(), columns, keys, takesCopy).interceptedIf(table.intercepted()));
  }

  private static TableColumn column(ResultSet row, Found table) throws SQLException {
    ColumnType type =
        type(
            row.getString("typname"),
            row.getString("declared"),
            row.getString("unbounded"),
            row.getString("element"));
    String collation = row.getString("collation");
    TableColumn.Fill fill =
        TableColumn.Fill.of(
            row.getBoolean("computed"),
            row.getBoolean("numbered"),
            row.getBoolean("has_default") || table.hasRowTrigger());
    return new TableColumn(
        row.getString("attname"),
        collation == null ? type : type.stagedAs(type.staged() + " COLLATE " + collation),
        !row.getBoolean("attnotnull"),
        fill);
  }

  private static ColumnType type(
      String name, String sql, String unbounded, @Nullable String element) {
    Matcher sizes = SIZES.matcher(sql);
    boolean sized = sizes.find();
    int size = sized ? Integer.parseInt(sizes.group(1)) : 0;
    int scale = sized && sizes.group(2) != null ? Integer.parseInt(sizes.group(2)) : 0;
    Restriction decimals = Restrictions.secondDecimals(sized ? size : SECOND_DECIMALS);
    return switch (name) {
      case "text", "varchar", "bpchar" -> ColumnType.of(sql, Type.text(size), NO_NUL);
      case "int2" -> Restrictions.integer(sql, Short.MIN_VALUE, Short.MAX_VALUE);
      case "int4" -> Restrictions.integer(sql, Integer.MIN_VALUE, Integer.MAX_VALUE);
      case "int8" -> ColumnType.of(sql, Type.of(Type.Kind.INTEGER));
      case "numeric" -> ColumnType.of(sql, Type.decimal(size, scale));
      case "money" -> ColumnType.of(sql, Type.decimal(18, 2)).stagedAs("numeric");
      case "float4" -> ColumnType.of(sql, Type.of(Type.Kind.FLOAT), Restrictions.SINGLE_PRECISION);
      case "float8" -> ColumnType.of(sql, Type.of(Type.Kind.FLOAT));
      case "bool" -> ColumnType.of(sql, Type.of(Type.Kind.BOOLEAN));
      case "date" -> ColumnType.of(sql, Type.of(Type.Kind.DATE));
      case "time" -> ColumnType.of(sql, Type.of(Type.Kind.TIME), decimals);
      case "timestamp" -> ColumnType.of(sql, Type.of(Type.Kind.TIMESTAMP), decimals);
      case "timestamptz" -> ColumnType.of(sql, Type.of(Type.Kind.TIMESTAMPTZ), decimals);
      case "uuid" -> ColumnType.of(sql, Type.TEXT, Restrictions.UUID);
      case "bytea" -> ColumnType.of(sql, Type.TEXT, Restrictions.BINARY);
      case "json", "jsonb", "xml" -> ColumnType.of(sql, Type.TEXT, NO_NUL).stagedAs("text");
      default ->
          ColumnType.of(unbounded, Type.TEXT, NO_NUL)
              .stagedAs("text")
              .fittingIf(fits(sql, unbounded, element));
    };
  }

  /** A value fits if, once stored, it still equals what a type with no such bounds makes of it. */
  private static String fits(String declared, String unbounded, @Nullable String element) {
    String wide =
        element == null
            ? WIDER.getOrDefault(unbounded, unbounded)
            : WIDER.getOrDefault(element, element) + "[]";
    String stored = "CAST(" + ColumnType.VALUE + " AS " + declared + ")";
    return wide.equals(declared)
        ? "(%s IS NULL OR CAST(%s AS text) IS NOT NULL)".formatted(ColumnType.VALUE, stored)
        : "CAST(CAST(%s AS text) AS %s) = CAST(%s AS %s)"
            .formatted(stored, wide, ColumnType.VALUE, wide);
  }

  private static boolean hasNoNul(Cells cells, int row) {
    byte[] bytes = cells.bytes();
    int at = cells.start(row);
    int end = cells.end(row);
    for (; at <= bytes.length - Long.BYTES; at += Long.BYTES) {
      int beforeNul = Words.first(Words.equal(Words.get(bytes, at), 0));
      if (end - at <= Long.BYTES || beforeNul < Long.BYTES) {
        return beforeNul >= end - at;
      }
    }
    for (; at < end; at++) {
      if (bytes[at] == 0) {
        return false;
      }
    }
    return true;
  }
}
