package io.flatbed.plugin.ssis.draft;

import io.flatbed.api.option.Template;
import io.flatbed.plugin.ssis.support.Texts;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What the packages of one import share. */
public final class ProjectDraft {
  /** Whether everything is to run on the embedded database. */
  public final boolean trial;

  public final List<Findings> packages = new ArrayList<>();
  public final Map<String, Options> connections = new LinkedHashMap<>();
  public final Map<String, Template> variables = new LinkedHashMap<>();
  public final TrialTables tables = new TrialTables();

  /** Pipelines that come from no package. */
  public final List<PipelineDraft> extras = new ArrayList<>();

  public ProjectDraft(boolean trial) {
    this.trial = trial;
  }

  public List<PipelineDraft> pipelines() {
    return Stream.concat(
            extras.stream(), packages.stream().flatMap(findings -> findings.pipelines().stream()))
        .toList();
  }

  /** Gives the name under which the project has the connection. */
  public String connection(String name, Options options) {
    return connections.entrySet().stream()
        .filter(known -> known.getValue().equals(options))
        .map(Map.Entry::getKey)
        .findFirst()
        .orElseGet(() -> share(connections, Naming.word(name), options));
  }

  /** Gives the placeholder under which the project has the value. */
  public Template variable(String name, String value) {
    return Texts.placeholder("var:" + share(variables, Naming.word(name), Texts.literal(value)));
  }

  private static <T> String share(Map<String, T> shared, String wanted, T value) {
    String name = Naming.free(wanted, taken -> !value.equals(shared.getOrDefault(taken, value)));
    shared.put(name, value);
    return name;
  }
}
