package io.flatbed.core.config;

import io.flatbed.api.Notifier;
import io.flatbed.api.RejectKeeper;
import io.flatbed.api.Sink;
import io.flatbed.api.Source;
import io.flatbed.api.commit.Effect;
import io.flatbed.api.commit.TableEffect;
import io.flatbed.api.option.Formats;
import io.flatbed.api.report.Outcome;
import io.flatbed.api.store.Codec;
import io.flatbed.core.step.ConfiguredStep;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A pipeline whose every option is bound. */
public record Pipeline(
    Workspace workspace,
    FilesOptions files,
    Optional<ConfiguredStep<Codec.Decryption>> decryption,
    Formats formats,
    List<Part> parts,
    RejectsOptions rejects,
    Optional<ConfiguredStep<RejectKeeper>> rejectKeeper,
    List<Notification> notifications) {
  /** A notifier, and the outcomes that it is told of. */
  public record Notification(ConfiguredStep<Notifier> notifier, List<Outcome> when) {}

  /**
   * The first part's source. Where there are more, all read files, and none keeps anything to
   * replay.
   */
  public ConfiguredStep<Source> source() {
    return parts.get(0).source();
  }

  public Optional<Long> leastRecords() {
    return source()
        .call(source().step()::leastRecords)
        .or(() -> Optional.ofNullable(files.minRows()));
  }

  /** Whether it says which input goes where. */
  public boolean hasParts() {
    return parts.size() > 1 || parts.get(0).options().entry() != null;
  }

  public List<ConfiguredStep<Sink>> sinks() {
    return parts.stream().flatMap(part -> part.sinks().stream()).toList();
  }

  /** How a step's files are to be encrypted, if it is a sink that has that option. */
  public Optional<ConfiguredStep<Codec.Encryption>> encryptionOf(ConfiguredStep<?> step) {
    return parts.stream()
        .flatMap(part -> part.branches().stream())
        .filter(branch -> branch.sink().equals(step))
        .findFirst()
        .flatMap(Part.Branch::encryption);
  }

  /** The sources, steps, sinks and notifiers. */
  public List<ConfiguredStep<?>> allSteps() {
    List<ConfiguredStep<?>> all = new ArrayList<>();
    parts.forEach(part -> all.addAll(part.allSteps()));
    decryption.ifPresent(all::add);
    rejectKeeper.ifPresent(all::add);
    notifications.forEach(notification -> all.add(notification.notifier()));
    return all;
  }

  /** The effects of one kind that its sinks declare. */
  public <T extends Effect> List<T> effects(Class<T> kind) {
    return parts.stream().flatMap(part -> part.effects(kind).stream()).toList();
  }

  /** Whether an older delivery that loads after a newer one would undo it. */
  public boolean overwritesRows() {
    return effects(TableEffect.class).stream()
        .anyMatch(effect -> effect.kind() != TableEffect.Kind.APPENDS);
  }

  /** Whether a sink takes what a delivery lacks to be gone. */
  public boolean needsAllRows() {
    return parts.stream().anyMatch(Part::needsAllRows);
  }
}
