package io.flatbed.core.config;

import io.flatbed.api.option.Template;
import io.flatbed.api.problem.PipelineException;
import io.flatbed.api.problem.Spelling;
import io.flatbed.core.disk.RemotePath;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;

/** Reads the paths of one pipeline, which start at its folder or at a connection. */
public record PathNames(Path folder, Set<String> connections, Optional<Sandbox> sandbox) {

  PathNames from(Path otherFolder) {
    return new PathNames(otherFolder, connections, sandbox);
  }

  /** The file that a text names on this machine, however it starts. */
  Path local(String text) {
    return sandbox
        .map(copy -> copy.place(folder, text))
        .orElseGet(() -> folder.resolve(text).normalize());
  }

  /**
   * The file that a text names.
   *
   * @throws PipelineException if it starts like a connection's name, and is none
   */
  public Path resolve(String text) {
    Optional<String> connection = RemotePath.connectionOf(text);
    if (connection.isEmpty()) {
      return local(text);
    }
    String name = connection.get();
    if (!connections.contains(name)) {
      throw new PipelineException(
          "a path starts with %s:, but there is no connection of that name; %s"
              .formatted(
                  name,
                  Spelling.nearest(name, connections).isPresent()
                      ? Spelling.hint(name, connections)
                      : "give the server a name under connections, and start the path with that"));
    }
    if (!text.startsWith(name + ":/")) {
      throw new PipelineException(
          "a path in %s starts at its root; write %s:/ and then the folders".formatted(name, name));
    }
    RemotePath file = RemotePath.parse(text).normalize();
    return sandbox.map(copy -> copy.place(file)).orElse(file);
  }

  /** The text of a template up to the first placeholder that differs between deliveries. */
  static String fixedStart(Template template, SettingValues settings) {
    return new Template(
            template.parts().stream()
                .takeWhile(
                    part ->
                        !(part instanceof Template.Placeholder placeholder)
                            || SettingValues.covers(placeholder.name()))
                .toList())
        .fill(name -> settings.of(name));
  }
}
