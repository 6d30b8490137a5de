package io.flatbed.core.delivery;

import io.flatbed.api.RecordReader;
import io.flatbed.core.config.SettingValues;
import io.flatbed.core.input.FileInput;
import io.flatbed.core.share.Placement;
import io.flatbed.core.share.SharedWork;
import io.flatbed.core.step.BoundStep;
import io.flatbed.core.support.Warnings;
import io.flatbed.engine.Cluster;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads a part's inputs into its flow, with the help of a cluster if the run has one. */
final class ClusterReading {
  private final PassState pass;
  private final Pass.OpenPart part;
  private final Optional<SharedWork> work;

  private ClusterReading(PassState pass, Pass.OpenPart part, Optional<SharedWork> work) {
    this.pass = pass;
    this.part = part;
    this.work = work;
  }

  /**
   * Returns when the cluster has done its share. A later pass leaves out bad records that only this
   * process knows, and so gets no help.
   */
  static ClusterReading begin(PassState pass, Pass.OpenPart part, Warnings warnings)
      throws IOException {
    Delivery delivery = pass.delivery;
    List<Reading> readings = part.inputs().readings();
    boolean isFirst =
        !delivery
            .scope()
            .share(part.part().source(), AtomicBoolean.class, AtomicBoolean::new)
            .getAndSet(true);
    Optional<Cluster> cluster =
        delivery
            .options()
            .cluster()
            .filter(any -> isFirst && delivery.job().amendments().isEmpty());
    Optional<Placement> placement =
        cluster
            .map(any -> Placement.of(part.part(), readings.size(), pass.environment))
            .filter(Placement::source);
    if (placement.isEmpty()) {
      return new ClusterReading(pass, part, Optional.empty());
    }
    SharedWork work =
        new SharedWork(pass.pipeline, placement.get(), delivery.scratch().subfolder(), warnings);
    for (int index = 0; index < readings.size(); index++) {
      Reading reading = readings.get(index);
      if (!reading.input.corrections && reading.input.bytes.content instanceof FileInput file) {
        part.inputs().turnTo(List.of(index));
        work.offer(
            index,
            new SharedWork.Offer(
                reading.input.name,
                file,
                reading.input.division,
                reading.sourceContext(),
                placeholders(reading),
                part.flow().mostRecords(index),
                pass.ledger() != null || delivery.inputs().areSeveral()));
      }
    }
    work.run(cluster.orElseThrow(), delivery.permit()::require);
    return new ClusterReading(pass, part, Optional.of(work));
  }

  void read(int index) throws IOException {
    Reading reading = part.inputs().readings().get(index);
    BoundStep<RecordReader> whole = reading.reader();
    Optional<SharedWork.Taken> taken = work.isPresent() ? work.get().take(index) : Optional.empty();
    if (taken.isEmpty()) {
      part.flow().read(index, whole, reading.content, pass.delivery.permit()::require);
      return;
    }
    taken.get().changes().forEach(pass.converters::add);
    taken.get().notes().forEach(pass.remarks::note);
    taken.get().texts().forEach(reading.content::addText);
    try (RecordReader rest = taken.get().rest().orElse(null)) {
      part.flow()
          .read(
              index,
              Optional.of(taken.get().recordings()),
              Optional.ofNullable(rest).map(reader -> new BoundStep<>(whole.step(), reader)),
              reading.content,
              pass.delivery.permit()::require);
    }
  }

  /** A worker has the environment's and the secret ones from its own. */
  private static Map<String, String> placeholders(Reading reading) {
    return Stream.concat(reading.usedBySteps.stream(), reading.usedBySinks.stream())
        .filter(name -> !SettingValues.covers(name))
        .distinct()
        .collect(Collectors.toMap(name -> name, reading.input.values::value));
  }
}
