package io.flatbed.plugin.ssis.scope;

import static java.util.stream.Collectors.joining;

import io.flatbed.api.option.Template;
import io.flatbed.plugin.ssis.draft.Difference;
import io.flatbed.plugin.ssis.draft.InputFile;
import io.flatbed.plugin.ssis.model.ConnectionManager;
import io.flatbed.plugin.ssis.model.Settings;
import io.flatbed.plugin.ssis.model.Task;
import io.flatbed.plugin.ssis.support.Obstacle;
import io.flatbed.plugin.ssis.support.Texts;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Turns a package's paths into those of the project. */
public final class FilePaths {
  /** From the folder of the pipelines. */
  public static final String INBOX = "../inbox/";

  public static final String OUT = "../out/";

  private FilePaths() {}

  /** That of a flat file, a workbook or a plain file. */
  public static Template of(ConnectionManager manager, Scope scope) {
    Settings settings = manager.settings();
    if (!manager.type().equals("EXCEL")) {
      return scope.text(settings, "ConnectionString");
    }
    return Stream.of("ExcelFilePath", "ServerName")
        .filter(settings.expressions()::containsKey)
        .findFirst()
        .map(property -> scope.text(settings, property))
        .orElseGet(
            () ->
                ConnectionString.parse(scope.text(settings, "ConnectionString"))
                    .get("data source"));
  }

  public static InputFile input(Template path, Scope scope) {
    Template name = Texts.lastName(path);
    String folder =
        path.toString().substring(0, path.toString().length() - name.toString().length());
    Optional<Task> loop =
        scope
            .loop()
            .filter(any -> name.toString().matches("\\$\\{file\\.name}|\\$\\{file\\.stem}\\.\\w+"));
    if (loop.isPresent()) {
      Settings settings = scope.settle(loop.get().settings());
      return new InputFile(
          path,
          settings.text("Directory"),
          mask(settings.text("FileSpec")),
          settings.isSet("Recurse"));
    } else if (!name.placeholders().stream()
        .allMatch(placeholder -> placeholder.startsWith("time:"))) {
      throw new Obstacle(
          "A file's name",
          "its file's name is worked out as the package runs; give files a glob for it");
    } else if (!name.placeholders().isEmpty()) {
      scope.differs(Difference.ANY_DATE);
    }
    return new InputFile(
        path, folder, requireName(name.fill(placeholder -> "*").replaceAll("\\*+", "*")), false);
  }

  /** It keeps the folders from the first that changes, lest those files meet. */
  public static Template output(Template path) {
    List<String> names = List.of(Texts.spell(path).split("[/\\\\]+", -1));
    int first =
        IntStream.range(0, names.size())
            .filter(index -> !Template.parse(names.get(index)).placeholders().isEmpty())
            .findFirst()
            .orElse(names.size() - 1);
    return Template.parse(
        OUT + names.stream().skip(first).map(FilePaths::requireName).collect(joining("/")));
  }

  /** On Windows {@code *.*} needs no dot, and {@code *.xls} finds {@code .xlsx} too. */
  private static String mask(String given) {
    return given.isEmpty() || given.equals("*.*")
        ? "*"
        : requireName(given.replaceFirst("(?i)\\.xls$", "$0*"));
  }

  private static String requireName(String name) {
    if (name.matches("[.\\s]*") || name.matches("(?s).*[/\\\\\\p{Cntrl}].*")) {
      throw new Obstacle("A file's name", "it names no file; give the path yourself");
    }
    return name;
  }
}
