package io.flatbed.core.share;

import static java.util.stream.Collectors.joining;

import io.flatbed.api.Conditions;
import io.flatbed.api.Environment;
import io.flatbed.api.Sink;
import io.flatbed.api.Source;
import io.flatbed.api.Transform;
import io.flatbed.api.Validator;
import io.flatbed.core.config.Part;
import io.flatbed.core.config.Pipeline;
import io.flatbed.core.plugin.Version;
import io.flatbed.core.step.ConfiguredStep;
import io.flatbed.core.support.Digests;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * What a cluster can do of a part.
 *
 * @param steps how many of the part's first steps
 * @param sinks whether also all its branches, up to their writing
 */
public record Placement(Part part, boolean source, int steps, boolean sinks) {
  /** The sinks of several inputs must first agree on their columns, which is the driver's work. */
  public static Placement of(Part part, int inputs, Environment environment) {
    int steps = (int) part.steps().stream().takeWhile(Placement::isIndependent).count();
    boolean sinks =
        inputs == 1
            && steps == part.steps().size()
            && part.branches().stream().allMatch(branch -> isIndependent(branch, environment));
    boolean source = isIndependent(part.source());
    // A sink may copy records as they stood, which is not shipped; and there would be little to
    // gain.
    return source && (sinks || inputs > 1 || !part.steps().isEmpty())
        ? new Placement(part, true, steps, sinks)
        : new Placement(part, false, 0, false);
  }

  /** For {@code check}. */
  public String describe() {
    if (!source) {
      return "with --spark, the driver does all of it";
    }
    List<ConfiguredStep<?>> all = sinks ? stepsThere() : part.allSteps();
    String first = names(all.subList(0, 1 + steps));
    String rest = names(all.subList(1 + steps, all.size()));
    return "with --spark, executors run "
        + first
        + (sinks
            ? " and, for a delivery of one input, "
                + rest
                + "; the driver joins their parts and commits"
            : "; the driver runs " + rest);
  }

  /** A source and a sink may have the same name. */
  private static String names(List<ConfiguredStep<?>> steps) {
    return steps.stream()
        .map(ConfiguredStep::installed)
        .map(
            step ->
                step.is(Source.class) || step.is(Sink.class)
                    ? "the " + step.kind() + " " + step.name()
                    : step.name())
        .collect(joining(", "));
  }

  /** The part as a worker runs it. Without its sinks, it has one that stands for the driver. */
  Part there() {
    return sinks
        ? part
        : new Part(
            part.options(),
            part.source(),
            part.steps().subList(0, steps),
            List.of(
                new Part.Branch(part.branches().get(0).sink(), null, List.of(), Optional.empty())),
            part.settings());
  }

  /**
   * It is the same in two processes only if their options and the values in them are. The salt
   * hides those.
   */
  String signature(Pipeline pipeline, String salt) {
    List<String> texts =
        new ArrayList<>(
            List.of(
                Version.CURRENT,
                pipeline.formats().toString(),
                pipeline.workspace().limits().toString()));
    there().branches().forEach(branch -> texts.add(String.valueOf(branch.when())));
    for (ConfiguredStep<?> step : stepsThere()) {
      texts.addAll(List.of(step.digest(), step.installed().plugin().toString()));
      step.written().values().stream()
          .flatMap(value -> SETTING.matcher(value).results())
          .forEach(setting -> texts.add(part.settings().of(setting.group(1))));
    }
    return Digests.of(salt, String.join("\n", texts));
  }

  private static final Pattern SETTING =
      Pattern.compile("(?<!\\$)\\$\\{((?:env|var|secret):[^}]*)}");

  private List<ConfiguredStep<?>> stepsThere() {
    List<ConfiguredStep<?>> all = new ArrayList<>(List.of(part.source()));
    all.addAll(part.steps().subList(0, steps));
    for (Part.Branch branch : sinks ? part.branches() : List.<Part.Branch>of()) {
      all.addAll(branch.steps());
      all.add(branch.sink());
    }
    return all;
  }

  private static boolean isIndependent(Part.Branch branch, Environment environment) {
    String when = branch.when();
    return isIndependent(branch.sink())
        && branch.steps().stream().allMatch(Placement::isIndependent)
        && (when == null
            || branch.isOtherwise()
            || environment.extension(Conditions.class, Conditions.STANDARD).isIndependent(when));
  }

  private static boolean isIndependent(ConfiguredStep<?> configured) {
    Object step = configured.step();
    return configured.call(
        () ->
            (step instanceof Transform transform && transform.isIndependent())
                || (step instanceof Validator validator && validator.isIndependent())
                || (step instanceof Source source && source.isIndependent())
                || (step instanceof Sink sink && sink.isIndependent()));
  }
}
