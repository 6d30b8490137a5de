package io.flatbed.plugin.init;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.flatbed.api.problem.PipelineException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** Writes a small project, with one feed and its test. */
final class ProjectDraft {
  private static final SortedMap<String, String> FILES =
      new TreeMap<>(
          Map.of(
              "flatbed.yaml",
              """
              pipelines: feeds/*.yaml

              # With several environments, --env or FLATBED_ENV chooses one. Each has its own state.
              # environments:
              #   dev: {vars: {root: ..}}
              #   prod: {connections: env/prod.yaml, vars: {root: /srv/feeds}}

              # A pipeline's own keys win, and its notifiers are added.
              defaults:
                files:
                  archive: ../archive/
                  # retain: 400d
                rejects:
                  path: ../rejects/${file.stem}_${time:yyyy_MM_dd_HH_mm_ss}.csv
                # zone: Europe/Oslo
                # notify: [{webhook: {url: "${secret:teams}", format: teams}}]
              """,
              "feeds/customers.yaml",
              """
              # flatbed init SAMPLE --output feeds/NAME.yaml drafts another from your own files.
              name: customers
              # needs: [countries]
              # due: 0 7 * * mon-fri
              files: ../inbox/customers*.csv
              source: csv
              steps:
                - map-headers:
                    columns:
                      id: {type: integer, required: true}
                      name: text(100)
              sinks:
                - table: {name: customers, create: true, mode: upsert, key: id}
              """,
              "inbox/.gitkeep",
              "",
              "tests/customers-load/inbox/customers.csv",
              "Name,ID\nExample One,1\nExample Two,2\n",
              "tests/customers-load/expected/tables/customers.csv",
              "id,name\n1,Example One\n2,Example Two\n"));

  private ProjectDraft() {}

  /** It overwrites nothing, and writes nothing unless it can write all. */
  static void write(Path folder, OutputStream out) throws IOException {
    if (Files.isRegularFile(folder)) {
      throw new PipelineException(
          folder
              + " is a file; start the project in a folder, and then draft a feed with --output"
              + " feeds/NAME.yaml");
    }
    for (String name : FILES.keySet()) {
      if (Files.exists(folder.resolve(name))) {
        throw new PipelineException(
            folder.resolve(name) + " exists; start the project in another folder");
      }
    }
    for (Map.Entry<String, String> file : FILES.entrySet()) {
      Path path = folder.resolve(file.getKey());
      Files.createDirectories(requireNonNull(path.getParent()));
      Files.writeString(path, file.getValue(), StandardOpenOption.CREATE_NEW);
    }
    if (Files.notExists(folder.resolve(".gitignore"))) {
      Files.writeString(
          folder.resolve(".gitignore"),
          ".flatbed/\n/archive/\n/rejects/\n/inbox/*\n!/inbox/.gitkeep\n");
    }
    out.write(
        ("Started a project in "
                + folder
                + "; there, try flatbed test, flatbed run . and flatbed status.\n")
            .getBytes(UTF_8));
  }
}
