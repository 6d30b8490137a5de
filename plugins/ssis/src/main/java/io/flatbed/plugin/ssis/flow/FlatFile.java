package io.flatbed.plugin.ssis.flow;

import io.flatbed.api.option.Template;
import io.flatbed.plugin.ssis.model.ConnectionManager;
import io.flatbed.plugin.ssis.model.Settings;
import io.flatbed.plugin.ssis.scope.FilePaths;
import io.flatbed.plugin.ssis.scope.Scope;
import io.flatbed.plugin.ssis.support.Obstacle;
import java.nio.charset.Charset;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The layout that a flat file's connection gives it. */
record FlatFile(Settings settings, List<Settings> columns, Template path) {
  /** It stands for no delimiter, where a line is one field. */
  private static final String NEVER_IN_TEXT = "\u001f";

  static FlatFile of(ConnectionManager manager, Scope scope) {
    if (!manager.type().equals("FLATFILE") || manager.columns().isEmpty()) {
      throw new Obstacle(
          "A flat file's layout",
          "its connection is not one flat file with columns; give files and source yourself");
    }
    return new FlatFile(
        scope.settle(manager.settings(), "ConnectionString"),
        manager.columns(),
        FilePaths.of(manager, scope));
  }

  boolean isDelimited() {
    return settings.text("Format").matches("Delimited|");
  }

  boolean hasHeader() {
    return settings.isSet("ColumnNamesInFirstDataRow");
  }

  List<String> names() {
    return columns.stream().map(column -> column.text("ObjectName")).toList();
  }

  /** The delimiters stand on the columns. */
  String delimiter() {
    List<String> between =
        columns.stream()
            .limit(columns.size() - 1L)
            .map(column -> column.text("ColumnDelimiter"))
            .distinct()
            .toList();
    String delimiter = between.isEmpty() ? NEVER_IN_TEXT : between.get(0);
    if (between.size() > 1
        || delimiter.matches("(?s)|.*[\r\n].*")
        || !rowEnd().matches("(" + Pattern.quote(delimiter) + ")?(\r\n|\r|\n)")) {
      throw new Obstacle(
          "A flat file's layout",
          "its columns or rows end in several ways; read each line as one column, and cut it with"
              + " SPLIT");
    }
    return delimiter;
  }

  String rowEnd() {
    return columns.get(columns.size() - 1).text("ColumnDelimiter");
  }

  String quote() {
    String quote = settings.text("TextQualifier").replace("<none>", "");
    if (quote.length() > 1) {
      throw new Obstacle(
          "A flat file's layout",
          "its text qualifier has several characters; take them off with REPLACE");
    }
    return quote;
  }

  String encoding() {
    int page = settings.number("CodePage", 1252);
    if (settings.isSet("Unicode") || page == 1200) {
      return "UTF-16LE";
    }
    return Stream.of(
            page == 65001 ? "UTF-8" : page == 20127 ? "US-ASCII" : "windows-" + page,
            "ISO-8859-" + Math.max(0, page - 28590),
            "cp" + page,
            "cp0" + page)
        .filter(name -> page > 0 && Charset.isSupported(name))
        .findFirst()
        .orElseThrow(
            () ->
                new Obstacle(
                    "A flat file's layout",
                    "Java does not know its code page " + page + "; give an encoding"));
  }
}
