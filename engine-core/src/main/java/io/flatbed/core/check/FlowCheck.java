package io.flatbed.core.check;

import com.google.common.collect.Sets;
import io.flatbed.api.Conditions;
import io.flatbed.api.Gather;
import io.flatbed.api.Gathering;
import io.flatbed.api.Inspectable;
import io.flatbed.api.Sink;
import io.flatbed.api.Transform;
import io.flatbed.api.Validator;
import io.flatbed.api.commit.FileEffect;
import io.flatbed.api.data.Schema;
import io.flatbed.api.problem.FailedException;
import io.flatbed.api.problem.PipelineException;
import io.flatbed.api.problem.RejectedException;
import io.flatbed.api.problem.Spelling;
import io.flatbed.core.config.FilesOptions;
import io.flatbed.core.config.Part;
import io.flatbed.core.config.Pipeline;
import io.flatbed.core.config.TemplateRules;
import io.flatbed.core.context.CheckContext;
import io.flatbed.core.step.ConfiguredStep;
import io.flatbed.core.support.Failures;
import io.flatbed.engine.Diagnostic;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.pf4j.ExtensionPoint;

/**
 * Follows one part's declared columns and its placeholders through its steps and sinks, with no
 * file and no rows.
 */
final class FlowCheck {
  /** Hears what is wrong with a step. */
  interface Findings {
    void add(Diagnostic.Kind kind, ConfiguredStep<?> step, String message);
  }

  private final Part part;
  private final FilesOptions files;
  private final Set<String> given;
  private final CheckContext context;
  private final Findings findings;

  /** Whether a step could not be bound, and so may define what it likes. */
  private boolean passedOver;

  FlowCheck(Part part, Pipeline pipeline, CheckContext context, Findings findings) {
    this.part = part;
    files = pipeline.files();
    given = pipeline.givenPlaceholders();
    this.context = context;
    this.findings = findings;
  }

  void run() {
    Optional<Schema> trunk = follow(Optional.empty(), part.steps());
    for (Part.Branch branch : part.branches()) {
      String when = branch.when();
      if (trunk.isPresent() && when != null && !branch.isOtherwise()) {
        attempt(
            branch.sink(),
            () ->
                context
                    .extension(Conditions.class, Conditions.STANDARD)
                    .bind(when, trunk.get(), context));
      }
      Optional<Schema> columns = follow(trunk, branch.steps());
      checkPlaceholders(branch.sink(), branch.sink().written().placeholders());
      columns.ifPresent(known -> attempt(branch.sink(), () -> fit(branch, known)));
    }
  }

  /**
   * Reports those of some placeholders that nothing defines. Where a step was passed over, it can
   * only doubt them.
   */
  void checkPlaceholders(ConfiguredStep<?> user, Collection<String> placeholders) {
    Optional<Set<String>> ofTheSource = part.source().call(part.source().step()::defines);
    Set<String> known = new TreeSet<>(Sets.union(FilesOptions.PARTS_OF_A_NAME, context.defined()));
    ofTheSource.ifPresent(known::addAll);
    known.addAll(given);
    if (files.match() != null) {
      files.match().groupNames().forEach(group -> known.add("file." + group));
    }
    for (String name : new TreeSet<>(placeholders)) {
      if (TemplateRules.comesFromTheFile(name) && !known.contains(name)) {
        String prefix = name.substring(0, name.indexOf('.') + 1);
        boolean sure = known.stream().anyMatch(other -> other.startsWith(prefix)) || !passedOver;
        if (ofTheSource.isPresent()
            || prefix.equals("file.")
            || given.stream().anyMatch(other -> other.startsWith(prefix))) {
          findings.add(
              sure ? Diagnostic.Kind.MISTAKE : Diagnostic.Kind.NOTE,
              user,
              (sure
                      ? "nothing defines ${" + name + "}; "
                      : "unless a step defines ${" + name + "}, nothing does; ")
                  + Spelling.hint(name, known));
        }
      }
    }
  }

  /** The columns after some steps, if they are known. */
  private Optional<Schema> follow(
      Optional<Schema> start, List<ConfiguredStep<ExtensionPoint>> steps) {
    Optional<Schema> columns = start;
    for (ConfiguredStep<ExtensionPoint> step : steps) {
      checkPlaceholders(step, step.written().placeholders());
      Optional<Schema> bound =
          columns.flatMap(known -> attempt(step, () -> bind(step.step(), known)));
      columns =
          bound.or(
              () ->
                  step.step() instanceof Transform transform
                      ? step.call(transform::declaredOutput)
                      : Optional.empty());
      passedOver |= columns.isEmpty();
    }
    return columns;
  }

  private Schema bind(ExtensionPoint step, Schema input) throws IOException {
    if (step instanceof Gather gather) {
      try (Gathering gathering = gather.bind(input, context)) {
        return gathering.output();
      }
    } else if (step instanceof Transform transform) {
      return transform.bind(input, context).output();
    }
    ((Validator) step).bind(input, context);
    return input;
  }

  /** Opening a sink of tables might make them. */
  private Schema fit(Part.Branch branch, Schema columns) throws IOException {
    Sink sink = branch.sink().step();
    if (!branch.effects().isEmpty()
        && branch.effects().stream().allMatch(FileEffect.class::isInstance)) {
      sink.open(columns, context).close();
    } else if (sink instanceof Inspectable inspectable) {
      inspectable.inspect(columns, context);
    }
    return columns;
  }

  /**
   * A failure is for the step's own inspection to report, and a rejection comes of the values that
   * stand in for a delivery's.
   */
  private <T> Optional<T> attempt(ConfiguredStep<?> step, ConfiguredStep.Call<T> binding) {
    context.turnTo(step);
    try {
      return Optional.of(step.call(binding));
    } catch (PipelineException e) {
      findings.add(Diagnostic.Kind.MISTAKE, step, Failures.describe(e));
    } catch (FailedException | RejectedException e) {
      findings.add(
          Diagnostic.Kind.NOTE,
          step,
          "the columns could not be followed into "
              + step.installed().name()
              + ": "
              + Failures.describe(e));
    }
    return Optional.empty();
  }
}
