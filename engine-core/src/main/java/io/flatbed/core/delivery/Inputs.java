package io.flatbed.core.delivery;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.flatbed.api.problem.Problem;
import io.flatbed.api.report.Report;
import io.flatbed.core.config.Part;
import io.flatbed.core.content.Fingerprint;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/**
 * The inputs of one delivery, in the order in which they are read, and where the records of each
 * begin.
 */
final class Inputs {
  private final NavigableMap<Long, PartInput> byFirstRecord = new TreeMap<>();
  private volatile List<PartInput> all = List.of();
  private volatile boolean several;
  private volatile Optional<String> atWork = Optional.empty();

  /** What the ledger knows the delivery by, once a pass has asked. */
  volatile Optional<Fingerprint> fingerprint = Optional.empty();

  void found(List<PartInput> inputs, boolean mayBeSeveral) {
    all = inputs;
    several = mayBeSeveral;
  }

  List<PartInput> all() {
    return all;
  }

  /** Whether results name the inputs. */
  boolean areSeveral() {
    return several;
  }

  /** Those that are not left out. */
  List<PartInput> toLoad(Part part) {
    return all.stream()
        .filter(input -> input.isOf(part) && input.leftOutBecause.isEmpty())
        .toList();
  }

  /** Whether the records of one are left out, and come through no other. */
  boolean lacksSome(Part part) {
    return all.stream().anyMatch(input -> input.isOf(part) && input.appendedBefore);
  }

  /** Notes what the work is on, if that is one input. */
  void turnTo(Optional<String> name) {
    atWork = name;
  }

  /** A problem of the whole input that the work is on, or else of the whole delivery. */
  Report.Finding blame(Problem problem) {
    return new Report.Finding(0, problem, atWork.orElse(null));
  }

  /** An input with no records gives way to the next. */
  synchronized void beginsAt(long record, PartInput input) {
    byFirstRecord.merge(record, input, (one, other) -> one.index > other.index ? one : other);
  }

  /** Each input that has been read, by the number of its first record. */
  synchronized Map<Long, PartInput> begun() {
    return new TreeMap<>(byFirstRecord);
  }

  synchronized void forgetRecords() {
    byFirstRecord.clear();
  }

  /** The input that a record is from, by name if there are several. */
  synchronized Optional<String> nameOf(long record) {
    return several
        ? Optional.ofNullable(byFirstRecord.floorEntry(record)).map(found -> found.getValue().name)
        : Optional.empty();
  }

  synchronized Map.Entry<Long, PartInput> holding(long record) {
    return requireNonNull(byFirstRecord.floorEntry(record));
  }

  /**
   * The number after that of an input's last record, or past any if no other input has begun since.
   */
  synchronized long endOf(long firstRecord) {
    return requireNonNullElse(byFirstRecord.higherKey(firstRecord), Long.MAX_VALUE);
  }

  /** How far the bytes have been read. */
  long position() {
    return all.stream().map(input -> input.bytes).distinct().mapToLong(InputBytes::position).sum();
  }
}
