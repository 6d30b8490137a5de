package io.flatbed.plugin.ssis.write;

import static java.util.stream.Collectors.joining;

import io.flatbed.plugin.ssis.draft.Findings;
import io.flatbed.plugin.ssis.draft.ProjectDraft;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes {@code REPORT.md}. */
final class Report {
  private static final String ALWAYS =
      """
      ## What differs everywhere

      - A delivery loads whole or not at all, where SSIS may have committed in batches.
      - A file that has loaded is passed over until it changes, and the same content is never appended twice. If no file has come, nothing fails.
      - A value that its column would change, or that could be read in two ways, is a bad row. So is a line with more fields than the file has columns.
      - A line of only spaces or delimiters is passed over, as are `sep=` and a query tool's last line. A byte order mark gives the encoding.
      - `flatbed history` takes the place of log providers and checkpoints.
      """;

  private final StringBuilder text = new StringBuilder();

  private Report() {}

  static String of(ProjectDraft project) {
    Report report = new Report();
    report.inventory(project);
    report.text.append('\n').append(ALWAYS);
    project.packages.forEach(report::details);
    return report.text.toString();
  }

  private void inventory(ProjectDraft project) {
    List<Findings> packages = project.packages;
    line("# Import from SSIS\n");
    line(
        "%d %s: %s."
            .formatted(
                packages.size(),
                packages.size() == 1 ? "package" : "packages",
                Stream.of(Findings.Result.values())
                    .map(
                        result ->
                            packages.stream()
                                    .filter(findings -> findings.result() == result)
                                    .count()
                                + " "
                                + result)
                    .collect(joining(", "))));
    Map<String, Long> obstacles =
        packages.stream()
            .flatMap(findings -> kinds(findings).stream())
            .collect(Collectors.groupingBy(kind -> kind, TreeMap::new, Collectors.counting()));
    if (!obstacles.isEmpty()) {
      table("What blocks the rest", "Packages", "Blocked by it alone");
      obstacles.entrySet().stream()
          .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
          .forEach(
              kind ->
                  row(
                      kind.getKey(),
                      kind.getValue(),
                      packages.stream()
                          .filter(findings -> kinds(findings).equals(Set.of(kind.getKey())))
                          .count()));
    }
    table("Package", "Result", "Left to do");
    packages.forEach(findings -> row(findings.place(), findings.result(), findings.left().size()));
    line(
        "\n"
            + "Put the files in `inbox/`, and then try `flatbed check .` and `flatbed run .` in"
            + " this folder."
            + (project.trial
                ? " This is a trial: it runs on the embedded database, whose tables have no keys,"
                    + " identities or defaults."
                : " First set the environment variables that `connections.yaml` names."));
  }

  private void details(Findings findings) {
    line("\n## " + escaped(findings.name()) + "\n");
    line(escaped(findings.place()) + " is " + findings.result() + ".");
    if (!findings.left().isEmpty()) {
      line("\nLeft to do:\n");
      findings.left().forEach(todo -> line("- " + escaped(todo.text())));
    }
    if (!findings.items().isEmpty()) {
      table("Task or component", "Kind", "Became");
      findings
          .items()
          .forEach(
              item ->
                  row(
                      "· ".repeat(item.depth()) + item.name(),
                      item.title(),
                      item.fate().isEmpty() ? "no pipeline of its own" : item.fate()));
    }
    if (!findings.differences().isEmpty()) {
      table("Where", "How it differs from SSIS");
      findings
          .differences()
          .forEach((difference, places) -> row(String.join(", ", places), difference.text()));
    }
  }

  private static Set<String> kinds(Findings findings) {
    return findings.left().stream().map(Findings.Todo::kind).collect(Collectors.toSet());
  }

  private void table(String... headings) {
    line("");
    row((Object[]) headings);
    line("|---".repeat(headings.length) + "|");
  }

  private void row(Object... cells) {
    line(
        Stream.of(cells).map(cell -> escaped(cell.toString())).collect(joining(" | ", "| ", " |")));
  }

  private void line(String line) {
    text.append(line).append('\n');
  }

  /** A package's text is never markup. An underscore inside a word is none anyway. */
  private static String escaped(String given) {
    return given
        .replaceAll("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]", " ")
        .replaceAll("[\\\\`*\\[\\]<>|&~]|(?<![\\p{L}\\p{N}_])_", "\\\\$0");
  }
}
