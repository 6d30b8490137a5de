package io.flatbed.plugin.ssis.project;

import static java.util.Objects.requireNonNull;

import io.flatbed.plugin.ssis.control.PackageTranslator.Call;
import io.flatbed.plugin.ssis.control.PackageTranslator.Translated;
import io.flatbed.plugin.ssis.draft.Findings;
import io.flatbed.plugin.ssis.draft.PipelineDraft;
import io.flatbed.plugin.ssis.support.Obstacle;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Turns each Execute Package Task into needs between the two packages' pipelines. */
final class Calls {
  private final List<Translated> packages;

  /** For each package, its pipelines and those of the packages that it runs. */
  private final Map<Findings, Set<PipelineDraft>> reach = new HashMap<>();

  private final Set<Findings> linking = new HashSet<>();

  private Calls(List<Translated> packages) {
    this.packages = packages;
  }

  static void link(List<Translated> packages) {
    Calls calls = new Calls(packages);
    packages.forEach(calls::reachOf);
  }

  private Set<PipelineDraft> reachOf(Translated parent) {
    Findings findings = parent.findings();
    if (!reach.containsKey(findings)) {
      linking.add(findings);
      Set<PipelineDraft> reached = new LinkedHashSet<>();
      for (Call call : parent.calls()) {
        try {
          reached.addAll(link(parent, call));
        } catch (Obstacle obstacle) {
          call.pipeline().block(call.pipeline().item, obstacle);
        }
      }
      reached.addAll(findings.pipelines());
      linking.remove(findings);
      reach.put(findings, reached);
    }
    return requireNonNull(reach.get(findings));
  }

  private Set<PipelineDraft> link(Translated parent, Call call) {
    PipelineDraft task = call.pipeline();
    Translated child =
        packages.stream()
            .filter(other -> other.findings().name().equalsIgnoreCase(call.name()))
            .max(Comparator.comparing(other -> folder(other).equals(folder(parent))))
            .orElseThrow(
                () ->
                    unfit(
                        "the package "
                            + call.name()
                            + " was not imported with it; import them together"));
    if (linking.contains(child.findings())
        || call.parameters().stream().anyMatch(child.usesParameter())) {
      throw unfit(
          "it gives "
              + call.name()
              + " parameters, or is run by it; give that package's pipelines the values and the"
              + " needs");
    }
    Set<PipelineDraft> called = reachOf(child);
    List<PipelineDraft> all =
        packages.stream().flatMap(other -> other.findings().pipelines().stream()).toList();
    List<PipelineDraft> followers =
        all.stream().filter(other -> other.needs.contains(task)).toList();
    if (!Collections.disjoint(task.ancestors(), called)
        || called.stream().anyMatch(pipeline -> pipeline.ancestors().contains(task))) {
      throw unfit(call.name() + " is also run at another point; give it one place in the order");
    }
    for (PipelineDraft pipeline : called) {
      pipeline.needs.addAll(task.needs);
      pipeline.notifiers.addAll(task.notifiers);
    }
    for (PipelineDraft follower : followers) {
      follower.needs.remove(task);
      follower.needs.addAll(task.needs);
      follower.needs.addAll(called);
    }
    parent.findings().pipelines().remove(task);
    task.item.became("needs, to and from the pipelines of " + call.name());
    if (child.findings().result() != Findings.Result.COMPLETE) {
      task.item.blocked(
          new Obstacle(
              "A package that it runs",
              "it runs " + call.name() + ", which is unfinished; finish that"));
    }
    return called;
  }

  private static String folder(Translated translated) {
    return translated.findings().place().replaceFirst("[^/\\\\]*$", "");
  }

  private static Obstacle unfit(String detail) {
    return new Obstacle("Execute Package Task", detail);
  }
}
