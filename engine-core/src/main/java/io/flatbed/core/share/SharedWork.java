package io.flatbed.core.share;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.util.concurrent.Uninterruptibles;
import io.flatbed.api.Context;
import io.flatbed.api.RecordReader;
import io.flatbed.api.Source;
import io.flatbed.api.Source.Ranged;
import io.flatbed.api.problem.FailedException;
import io.flatbed.core.config.Pipeline;
import io.flatbed.core.config.yaml.ReadFiles;
import io.flatbed.core.convert.Converters;
import io.flatbed.core.flow.Recording;
import io.flatbed.core.input.FileInput;
import io.flatbed.core.state.StoredJson;
import io.flatbed.core.step.ConfiguredStep;
import io.flatbed.core.support.Warnings;
import io.flatbed.engine.Cluster;
import io.flatbed.engine.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * The driver's side for the inputs of one part: it shares them out, and takes back as many shares
 * of each as fit together. The rest, and so the end of each file, it reads itself.
 */
public final class SharedWork {
  private static final long MOST_RANGE = 256L << 20;
  private static final int RANGES_WANTED = 16;
  private static final Duration BETWEEN_LOOKS = Duration.ofMillis(200);

  /**
   * An input that is offered.
   *
   * @param context that of its source
   * @param placeholders the values that its steps and sinks have asked for
   * @param hashes whether its records are known by their hashes
   */
  public record Offer(
      String name,
      FileInput file,
      Optional<String> division,
      Context context,
      Map<String, String> placeholders,
      int mostRecords,
      boolean hashes) {}

  /** What has come back of an input, and the reader of what has not, unless that is nothing. */
  public record Taken(
      Recording.Series recordings,
      Optional<RecordReader> rest,
      List<Converters.Change> changes,
      List<String> notes,
      List<String> texts) {}

  private record Shared(Offer offer, List<Assignment> assignments, List<Answer> answers) {}

  private final Pipeline pipeline;
  private final Placement placement;
  private final Path folder;
  private final Warnings warnings;
  private final Map<Integer, Shared> shared = new LinkedHashMap<>();

  /** The folder is the delivery's own, for the workers' spools. */
  public SharedWork(Pipeline pipeline, Placement placement, Path folder, Warnings warnings) {
    this.pipeline = pipeline;
    this.placement = placement;
    this.folder = folder;
    this.warnings = warnings;
  }

  /** Cuts a large plain file into ranges; any other is one share. */
  public void offer(int input, Offer offer) throws IOException {
    Optional<Ranged.RangeReader> trial =
        offer.division.isPresent()
            ? Optional.empty()
            : openFrom(offer, new Ranged.Range(0, Long.MAX_VALUE, 0, 0));
    List<Assignment> assignments = new ArrayList<>();
    if (trial.isPresent()) {
      trial.get().close();
      long size = Files.size(offer.file.file());
      long length = Math.max(Ranged.LEAST_RANGE, Math.min(MOST_RANGE, size / RANGES_WANTED));
      for (long from = 0; size - from >= 2L * Ranged.LEAST_RANGE; from += length) {
        long to = Math.min(from + length, size - Ranged.LEAST_RANGE);
        assignments.add(assignment(offer, new Assignment.Range(from, to)));
      }
    }
    if (assignments.isEmpty()) {
      assignments.add(assignment(offer, null));
    }
    shared.put(input, new Shared(offer, assignments, new ArrayList<>()));
  }

  /** Waits for the cluster. The checkpoint may end that by throwing. */
  public void run(Cluster cluster, Runnable checkpoint) {
    List<String> assignments =
        shared.values().stream()
            .flatMap(input -> input.assignments.stream())
            .map(assignment -> new String(StoredJson.write(assignment), UTF_8))
            .toList();
    if (assignments.isEmpty()) {
      return;
    }
    Iterator<String> answers = await(cluster.submit(assignments), checkpoint).iterator();
    if (pipeline.workspace().identity().files().haveChanged(ReadFiles::versionOf)) {
      warnings.warn(
          pipeline.name()
              + " was edited while the executors read it, so the driver does their work");
      return;
    }
    shared
        .values()
        .forEach(
            input ->
                input.assignments.forEach(
                    any ->
                        input.answers.add(StoredJson.read(answers.next(), Answer.class, folder))));
  }

  /** Nothing, if the driver is to read it all. */
  public Optional<Taken> take(int input) throws IOException {
    Shared own = shared.get(input);
    List<Answer> fitting = own == null ? List.of() : fitting(own);
    for (int count = fitting.size(); own != null && count > 0; count--) {
      List<Answer> used = fitting.subList(0, count);
      Assignment.Range last = own.assignments.get(count - 1).range();
      if (last == null) {
        return Optional.of(taken(used, Optional.empty()));
      }
      Ranged.RangeReader rest =
          openFrom(
                  own.offer,
                  new Ranged.Range(
                      last.to(),
                      Long.MAX_VALUE,
                      used.stream().mapToLong(Answer::lines).sum(),
                      used.stream().mapToLong(Answer::records).sum()))
              .orElseThrow();
      if (rest.start().equals(used.get(count - 1).end())) {
        return Optional.of(taken(used, Optional.of(rest)));
      }
      rest.close();
    }
    return Optional.empty();
  }

  /** The first answers, as far as each starts where the last has ended. */
  private List<Answer> fitting(Shared input) {
    List<Answer> fitting = new ArrayList<>();
    for (Answer answer : input.answers) {
      String refusal = answer.refusal();
      if (refusal != null
          || (!fitting.isEmpty()
              && !fitting.get(fitting.size() - 1).end().equals(answer.start()))) {
        warnings.warn(
            "the driver reads %s itself from line %d, since %s"
                .formatted(
                    input.offer.name,
                    1 + fitting.stream().mapToLong(Answer::lines).sum(),
                    refusal == null || refusal.equals(ShareWorker.FOR_THE_DRIVER)
                        ? "it has rows that an executor cannot judge alone"
                        : "an executor could not: " + refusal));
        break;
      }
      fitting.add(answer);
    }
    return fitting;
  }

  private Taken taken(List<Answer> answers, Optional<RecordReader> rest) {
    return new Taken(
        new Recording.Series(
            placement.part().source(),
            placement.sinks() ? OptionalInt.empty() : OptionalInt.of(placement.steps()),
            new SpoolReader(folder, answers)),
        rest,
        answers.stream().flatMap(answer -> answer.changes().stream()).toList(),
        answers.stream().flatMap(answer -> answer.notes().stream()).toList(),
        answers.stream().flatMap(answer -> answer.texts().stream()).toList());
  }

  private Optional<Ranged.RangeReader> openFrom(Offer offer, Ranged.Range range) {
    ConfiguredStep<Source> source = placement.part().source();
    return source.step() instanceof Ranged ranged
        ? source.call(() -> ranged.open(offer.file, range, offer.context))
        : Optional.empty();
  }

  private Assignment assignment(Offer offer, Assignment.@Nullable Range range) throws IOException {
    Settings settings = pipeline.workspace().settings().given();
    Path file = offer.file.file().toAbsolutePath();
    String delivery = offer.context.delivery();
    return new Assignment(
        delivery,
        new Assignment.Origin(
            pipeline.workspace().identity().file().toString(),
            settings.variables(),
            settings.connections() == null
                ? null
                : settings.connections().toAbsolutePath().toString(),
            settings.env() == null ? settings.environment().get("FLATBED_ENV") : settings.env()),
        new Assignment.Work(
            pipeline.parts().indexOf(placement.part()),
            placement.steps(),
            placement.sinks(),
            placement.signature(pipeline, delivery),
            offer.mostRecords,
            offer.hashes,
            offer.context.isDryRun()),
        new Assignment.File(
            String.valueOf(offer.file.name().getFileName()),
            file.toString(),
            Files.size(file),
            Files.getLastModifiedTime(file).toMillis(),
            offer.division.orElse(null)),
        range,
        offer.placeholders,
        folder.toAbsolutePath().toString());
  }

  private static List<String> await(Future<List<String>> answers, Runnable checkpoint) {
    try {
      while (true) {
        checkpoint.run();
        try {
          return requireNonNull(Uninterruptibles.getUninterruptibly(answers, BETWEEN_LOOKS));
        } catch (TimeoutException stillAtWork) {
          // Another look at whether they are still wanted.
        }
      }
    } catch (ExecutionException e) {
      throw new FailedException(
          "the cluster has failed: "
              + String.valueOf(requireNonNull(e.getCause()).getMessage())
                  .lines()
                  .findFirst()
                  .orElse(""),
          e);
    } finally {
      answers.cancel(true);
    }
  }
}
