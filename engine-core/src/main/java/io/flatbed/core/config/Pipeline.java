package io.flatbed.core.config;

import io.flatbed.api.Notifier;
import io.flatbed.api.RejectKeeper;
import io.flatbed.api.Sink;
import io.flatbed.api.Source;
import io.flatbed.api.commit.Effect;
import io.flatbed.api.commit.TableEffect;
import io.flatbed.api.option.Formats;
import io.flatbed.api.option.Template;
import io.flatbed.api.store.Codec;
import io.flatbed.core.step.ConfiguredStep;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/**
 * A pipeline whose every option is bound.
 *
 * @param task what it runs, if it has that in place of parts
 * @param bySender the same pipeline as it is for each sender. This one has the first's parts, and
 *     the notifiers that need no sender.
 */
public record Pipeline(
    Workspace workspace,
    FilesOptions files,
    Optional<ConfiguredStep<Codec.Decryption>> decryption,
    Formats formats,
    List<Part> parts,
    RejectsOptions rejects,
    Optional<ConfiguredStep<RejectKeeper>> rejectKeeper,
    List<Notification> notifications,
    Optional<List<ConfiguredStep<Notifier>>> task,
    Timing timing,
    Questions questions,
    Optional<Senders> senders,
    Map<String, Pipeline> bySender) {
  /** A notifier, and what it is told of. */
  public record Notification(ConfiguredStep<Notifier> notifier, List<Event> when) {}

  public String name() {
    return workspace.identity().name();
  }

  /** The same for two pipelines that list the same files, whatever arrives. */
  public Optional<String> selection() {
    Template inbox = files.inbox();
    String glob = files.path();
    NamePattern match = files.match();
    return inbox == null || glob == null
        ? Optional.empty()
        : Optional.of(
            String.join(
                "\n",
                workspace.fixedFolder(inbox).toString(),
                glob.substring(inbox.toString().lastIndexOf('/') + 1).toLowerCase(Locale.ROOT),
                match == null ? "" : match.pattern().pattern(),
                files.except().toString(),
                String.valueOf(files.ready())));
  }

  public boolean readsFiles() {
    return task.isEmpty() && source().step().readsFiles();
  }

  /** The pipeline for a delivery that has these placeholders. */
  public Pipeline forSenderOf(Map<String, String> values) {
    return senders.map(known -> bySender.get(known.keyIn(values))).orElse(this);
  }

  /** Who has sent a file that has these placeholders; empty where there are no senders. */
  public String senderOf(Map<String, String> values) {
    return senders.map(known -> known.keyIn(values)).orElse("");
  }

  /** The placeholders that its senders and its values give. They are settings, and no content. */
  public Set<String> givenPlaceholders() {
    Set<String> names =
        new TreeSet<>(senders.map(known -> known.blank().keySet()).orElse(Set.of()));
    questions.byName().keySet().forEach(name -> names.add(Questions.PREFIX + name));
    return names;
  }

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
    return parts.size() > 1 || parts.stream().anyMatch(part -> part.options().entry() != null);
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
    task.ifPresent(all::addAll);
    all.addAll(questions.byName().values());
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
