package io.flatbed.dist.tds;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Answers the catalogue queries of the SQL Server dialect for a few made-up tables in dbo. */
public final class ScriptedCatalog {
  private static final Pattern COLUMN =
      Pattern.compile(
          "(.+?) (\\w+)(?:\\((\\w+)(?:,(\\d+))?\\))?((?: identity| computed| required| references"
              + " \\w+)*)");

  private final Map<String, List<String>> tables = new ConcurrentHashMap<>();

  private final Map<String, String> synonyms = new ConcurrentHashMap<>();
  private final Set<String> views = ConcurrentHashMap.newKeySet();

  public ScriptedCatalog(TdsEndpoint endpoint) {
    endpoint.on(
        "FROM sys.objects AS o",
        request -> {
          String name = named(request);
          String type = synonyms.containsKey(name) ? "SN" : views.contains(name) ? "V" : "U";
          return tables.containsKey(name) || type.equals("SN")
              ? Reply.row("dbo", name, type.equals("V") ? 1 : 0, type)
              : Reply.rows(List.of());
        });
    endpoint.on(
        "FROM sys.objects AS t",
        request ->
            tables.containsKey(named(request))
                ? Reply.row("dbo", named(request))
                : Reply.rows(List.of()));
    endpoint.on(
        "FROM sys.synonyms", request -> Reply.row(null, null, "dbo", synonyms.get(named(request))));
    endpoint.on(
        "FROM sys.columns AS c",
        request -> Reply.rows(columns(request).map(ScriptedCatalog::describe).toList()));
    endpoint.on(
        "FROM sys.foreign_key_columns",
        request ->
            Reply.rows(
                columns(request)
                    .filter(column -> column.group(5).contains("references"))
                    .map(
                        column ->
                            List.<Object>of(
                                column.group(1),
                                "dbo",
                                column.group(5).replaceFirst(".* ", ""),
                                column.group(1),
                                "id"))
                    .toList()));
    endpoint.on(
        "^CREATE TABLE [^#]",
        request -> {
          tables.put(
              request.sql().replaceFirst("(?s)CREATE TABLE (?:dbo\\.)?\\[?(\\w+).*", "$1"),
              List.of("n bigint"));
          return Reply.NOTHING;
        });
  }

  /**
   * Each column is its name and type, and then any of identity, computed, required and references
   * TABLE.
   */
  public void table(String name, String... columns) {
    tables.put(name, List.of(columns));
  }

  /** Like {@link #table}, for a view with an INSTEAD OF trigger. */
  public void view(String name, String... columns) {
    views.add(name);
    table(name, columns);
  }

  public void synonym(String name, String table) {
    synonyms.put(name, table);
  }

  private Stream<MatchResult> columns(TdsEndpoint.Request request) {
    return tables.get(named(request)).stream()
        .map(COLUMN::matcher)
        .filter(Matcher::matches)
        .map(Matcher::toMatchResult);
  }

  private static String named(TdsEndpoint.Request request) {
    return request
        .values()
        .get(0)
        .toString()
        .replaceFirst("^(\\[dbo]\\.)?\\[(.*)]$", "$2")
        .replace("]]", "]");
  }

  private static List<Object> describe(MatchResult column) {
    String type = column.group(2);
    int size =
        column.group(3) == null
            ? 7
            : column.group(3).equals("max") ? -1 : Integer.parseInt(column.group(3));
    String marks = column.group(5);
    return Arrays.asList(
        column.group(1),
        type,
        type.startsWith("n") && size > 0 ? 2 * size : size,
        size,
        column.group(4) == null ? size : Integer.parseInt(column.group(4)),
        type.endsWith("char") ? "Latin1_General_CI_AS" : null,
        1252,
        marks.contains("required") ? 0 : 1,
        marks.contains("identity") ? 1 : 0,
        marks.contains("computed") ? 1 : 0,
        0,
        0);
  }
}
