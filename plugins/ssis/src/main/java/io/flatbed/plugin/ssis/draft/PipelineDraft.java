package io.flatbed.plugin.ssis.draft;

import io.flatbed.plugin.ssis.support.Obstacle;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** One pipeline, as it takes shape. */
public final class PipelineDraft {
  /** The task that it began as. */
  public final Findings.Item item;

  /** Every task that has gone into it. */
  public final Set<Findings.Item> members = new LinkedHashSet<>();

  public String name;
  public final Set<PipelineDraft> needs = new LinkedHashSet<>();
  public boolean onlyAfterNeeds;
  public final Set<String> todo = new LinkedHashSet<>();
  public final Options files = Options.none();
  public final Options formats = Options.none();
  public final Options rejects = Options.none();
  public final Options values = Options.none();
  public String condition = "";
  public final List<PartDraft> parts = new ArrayList<>();

  /** Whether files of several names take one and the same way, as into a sum. */
  public boolean pooled;

  public final List<Step> run = new ArrayList<>();

  /** The SQL of a task. */
  public final List<Script> scripts = new ArrayList<>();

  public final List<Step> notifiers = new ArrayList<>();

  public PipelineDraft(Findings.Item item) {
    this.item = item;
    name = item.name();
    members.add(item);
  }

  public void block(Findings.Item cause, Obstacle obstacle) {
    todo.add(cause.blocked(obstacle));
  }

  public List<InputFile> inputs() {
    return parts.stream().flatMap(part -> part.input().stream()).distinct().toList();
  }

  /** Its parts as they are written: just one, if its files are pooled. */
  public List<PartDraft> distinctParts() {
    return pooled ? parts.subList(0, 1) : parts;
  }

  public boolean readsFiles() {
    return !inputs().isEmpty();
  }

  public List<SinkDraft> sinks() {
    return parts.stream().flatMap(part -> part.sinks().stream()).toList();
  }

  public List<SinkDraft> tableSinks() {
    return sinks().stream().filter(sink -> sink.target != null).toList();
  }

  /** The connections of its tables, of which a pipeline may have one. */
  public List<String> connections() {
    return sinks().stream()
        .map(sink -> sink.target)
        .filter(Objects::nonNull)
        .map(SinkDraft.Target::connection)
        .distinct()
        .toList();
  }

  public List<Script> queries() {
    return parts.stream().flatMap(part -> part.queries().stream()).toList();
  }

  /** All that it needs, however indirectly. */
  public Set<PipelineDraft> ancestors() {
    Set<PipelineDraft> found = new LinkedHashSet<>();
    Deque<PipelineDraft> open = new ArrayDeque<>(needs);
    while (!open.isEmpty()) {
      PipelineDraft next = open.remove();
      if (found.add(next)) {
        open.addAll(next.needs);
      }
    }
    return found;
  }

  /** Its needs, less those that another of them has. */
  public List<PipelineDraft> nearestNeeds() {
    Set<PipelineDraft> further = new HashSet<>();
    needs.forEach(need -> further.addAll(need.ancestors()));
    return needs.stream().filter(need -> !further.contains(need)).toList();
  }

  /** The placeholders of all but its notifiers. */
  public Set<String> placeholders() {
    return Options.templatesIn(
            List.of(files, values, run, parts.stream().map(PartDraft::options).toList()))
        .flatMap(template -> template.placeholders().stream())
        .collect(Collectors.toCollection(TreeSet::new));
  }
}
