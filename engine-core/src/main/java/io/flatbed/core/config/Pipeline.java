package io.flatbed.core.config;

import io.flatbed.api.Notifier;
import io.flatbed.api.Sink;
import io.flatbed.api.Source;
import io.flatbed.api.Transform;
import io.flatbed.api.Validator;
import io.flatbed.api.commit.Effect;
import io.flatbed.api.commit.TableEffect;
import io.flatbed.api.option.Formats;
import io.flatbed.api.report.Outcome;
import io.flatbed.core.step.ConfiguredStep;
import java.util.List;
import java.util.stream.Stream;
import org.pf4j.ExtensionPoint;

/**
 * A pipeline whose every option is bound.
 *
 * @param steps each a {@link Transform} or a {@link Validator}
 */
public record Pipeline(
    Workspace workspace,
    FilesOptions files,
    Formats formats,
    ConfiguredStep<Source> source,
    List<ConfiguredStep<ExtensionPoint>> steps,
    List<ConfiguredStep<Sink>> sinks,
    RejectsOptions rejects,
    List<Notification> notifications) {

  /** A notifier, and the outcomes that it is told of. */
  public record Notification(ConfiguredStep<Notifier> notifier, List<Outcome> when) {}

  /** The source, steps, sinks and notifiers. */
  public List<ConfiguredStep<?>> allSteps() {
    return Stream.<List<? extends ConfiguredStep<?>>>of(
            List.of(source),
            steps,
            sinks,
            notifications.stream().map(Notification::notifier).toList())
        .<ConfiguredStep<?>>flatMap(List::stream)
        .toList();
  }

  /** All that the sinks declare that they change. */
  public List<Effect> effects() {
    return sinks.stream().flatMap(sink -> sink.call(sink.step()::effects).stream()).toList();
  }

  /** The effects of one kind. */
  public <T extends Effect> List<T> effects(Class<T> kind) {
    return effects().stream().filter(kind::isInstance).map(kind::cast).toList();
  }

  /** The tables that some sink changes in this way. */
  public List<String> tables(TableEffect.Kind... kinds) {
    return effects(TableEffect.class).stream()
        .filter(effect -> List.of(kinds).contains(effect.kind()))
        .map(TableEffect::table)
        .distinct()
        .toList();
  }

  /** Whether any sink has this effect. */
  public boolean has(TableEffect.Kind kind) {
    return effects(TableEffect.class).stream().anyMatch(effect -> effect.kind() == kind);
  }

  /** Whether an older delivery that loads after a newer one would undo it. */
  public boolean overwritesRows() {
    return has(TableEffect.Kind.REPLACES) || has(TableEffect.Kind.UPDATES);
  }

  /** The fewest records that a delivery may have. */
  public long minRows() {
    Long given = files.minRows();
    return given != null ? given : has(TableEffect.Kind.REPLACES) ? 1 : 0;
  }
}
