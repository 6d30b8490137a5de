package io.flatbed.plugin.ssis.read;

import io.flatbed.plugin.ssis.model.ConnectionManager;
import io.flatbed.plugin.ssis.model.Settings;
import io.flatbed.plugin.ssis.model.SsisPackage;
import io.flatbed.plugin.ssis.model.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads a package, and the connections and parameters of its project. */
final class PackageReader {
  private static final Pattern ESCAPE = Pattern.compile("_x(\\p{XDigit}{4})_");
  private static final Set<String> ESCAPED =
      Set.of("ColumnDelimiter", "RowDelimiter", "HeaderRowDelimiter", "TextQualifier");

  private PackageReader() {}

  static SsisPackage read(Tag root, List<Tag> project) throws RefusedException {
    if (root.name().equals("EncryptedData") || !root.isOpen()) {
      throw new RefusedException(
          "it is encrypted; open it in Visual Studio, set its ProtectionLevel to DontSaveSensitive,"
              + " and save it");
    } else if (!root.name().equals("Executable")) {
      throw new RefusedException("it is XML, but no SSIS package; name a .dtsx or .ispac file");
    }
    List<Variable> parameters = new ArrayList<>();
    root.all("PackageParameter")
        .forEach(parameter -> parameters.add(Variables.packageParameter(parameter)));
    project.stream()
        .flatMap(file -> file.all("Parameter").stream())
        .forEach(parameter -> parameters.add(Variables.projectParameter(parameter)));
    return new SsisPackage(
        TaskReader.read(root, parameters),
        Stream.concat(
                root.all("ConnectionManager").stream(),
                project.stream().filter(file -> file.name().equals("ConnectionManager")))
            .map(PackageReader::connection)
            .toList(),
        root.settings().isSet("EnableConfig")
            ? root.all("Configuration").stream().map(Tag::settings).toList()
            : List.of());
  }

  private static ConnectionManager connection(Tag manager) {
    Settings settings = manager.settings();
    List<Settings> columns = new ArrayList<>();
    for (Tag data : manager.data()) {
      data.settings().stored().forEach(settings.stored()::putIfAbsent);
      data.all("FlatFileColumn").forEach(column -> columns.add(unescaped(column.settings())));
    }
    return new ConnectionManager(
        settings.text("DTSID"),
        settings.text("ObjectName"),
        settings.text("CreationName"),
        unescaped(settings),
        columns);
  }

  private static Settings unescaped(Settings settings) {
    for (String name : ESCAPED) {
      settings
          .stored()
          .computeIfPresent(
              name,
              (key, text) ->
                  ESCAPE
                      .matcher(text)
                      .replaceAll(
                          code ->
                              Matcher.quoteReplacement(
                                  Character.toString(Integer.parseInt(code.group(1), 16)))));
    }
    return settings;
  }
}
