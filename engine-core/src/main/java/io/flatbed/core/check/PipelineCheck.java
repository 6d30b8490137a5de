package io.flatbed.core.check;

import com.google.common.collect.Iterables;
import io.flatbed.api.Inspectable;
import io.flatbed.api.commit.FileEffect;
import io.flatbed.api.data.Values;
import io.flatbed.api.option.Template;
import io.flatbed.api.problem.FailedException;
import io.flatbed.api.problem.PipelineException;
import io.flatbed.core.config.Cron;
import io.flatbed.core.config.DeliveryValues;
import io.flatbed.core.config.FilesOptions;
import io.flatbed.core.config.Part;
import io.flatbed.core.config.Pipeline;
import io.flatbed.core.config.Timing;
import io.flatbed.core.context.CheckContext;
import io.flatbed.core.context.RunEnvironment;
import io.flatbed.core.delivery.Asking;
import io.flatbed.core.disk.RemotePath;
import io.flatbed.core.inbox.Inbox;
import io.flatbed.core.remote.Stores;
import io.flatbed.core.share.Placement;
import io.flatbed.core.step.ConfiguredStep;
import io.flatbed.core.support.Failures;
import io.flatbed.core.support.Secrets;
import io.flatbed.engine.Diagnostic;
import io.flatbed.engine.Place;
import jakarta.inject.Inject;
import java.io.IOException;
import java.time.Clock;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Lists the inbox, tries the other stores, has each step that can inspect its surroundings, and
 * follows the declared columns.
 */
public final class PipelineCheck {
  private final Pipeline pipeline;
  private final RunEnvironment environment;
  private final Stores stores;
  private final Asking asking;
  private final Clock clock;
  private final Secrets secrets;

  /** Steps that share a connection say the same of it, and that is kept once. */
  private final Map<String, Diagnostic> byMessage = new LinkedHashMap<>();

  @Inject
  PipelineCheck(
      Pipeline pipeline,
      RunEnvironment environment,
      Stores stores,
      Asking asking,
      Clock clock,
      Secrets secrets) {
    this.asking = asking;
    this.pipeline = pipeline;
    this.environment = environment;
    this.stores = stores;
    this.clock = clock;
    this.secrets = secrets;
  }

  public List<Diagnostic> run() {
    String glob = pipeline.files().path();
    if (glob != null) {
      look(
          whole(),
          () ->
              List.of(
                  glob
                      + " matches "
                      + new Inbox(pipeline, clock, stores).list().size()
                      + " file(s)"));
    }
    try (environment) {
      for (Part part : pipeline.parts()) {
        Placement placement = Placement.of(part, pipeline.files().together() ? 2 : 1, environment);
        look(
            part.source().place(),
            () -> part.source().step().readsFiles() ? List.of(placement.describe()) : List.of());
      }
      probeStores();
      for (ConfiguredStep<?> step : pipeline.allSteps()) {
        if (step.step() instanceof Inspectable inspectable) {
          look(step.place(), () -> step.call(() -> inspectable.inspect(environment)));
        }
      }
      pipeline.parts().forEach(this::follow);
      look(whole(), this::askQuestions);
      look(whole(), this::describeTiming);
    }
    return List.copyOf(byMessage.values());
  }

  private Place whole() {
    return new Place(pipeline.questions().place().file(), 0);
  }

  /** Those that take a file's name cannot be asked without one. */
  private List<String> askQuestions() {
    if (pipeline.questions().dependOnTheFile()) {
      return List.of();
    }
    OffsetDateTime now = OffsetDateTime.now(clock);
    try {
      boolean holds =
          asking.ask(new DeliveryValues(pipeline.workspace(), "check", now, Map.of()), now);
      return pipeline.questions().condition().map(condition -> "if is " + holds + " now").stream()
          .toList();
    } catch (FailedException e) {
      // Another pipeline may have yet to make its table.
      return List.of("the values cannot be asked now: " + Failures.describe(e));
    }
  }

  private List<String> describeTiming() {
    Timing timing = pipeline.timing();
    ZoneId zone = timing.zone(clock);
    BiFunction<String, @Nullable Cron, Stream<String>> next =
        (words, cron) ->
            Stream.ofNullable(cron)
                .map(
                    times ->
                        words
                            + Values.spell(
                                LocalDateTime.ofInstant(times.after(clock.instant(), zone), zone))
                            + ", "
                            + zone);
    return Stream.concat(
            next.apply("it is next scheduled at ", timing.schedule()),
            next.apply("it is next due at ", timing.due()))
        .toList();
  }

  private void probeStores() {
    Place whole = whole();
    FilesOptions files = pipeline.files();
    if (files.movesFiles() || files.quarantine() != null) {
      remoteFolder(files.inbox())
          .ifPresent(folder -> look(whole, () -> List.of(stores.probe(folder).delete())));
    }
    Map<RemotePath, Place> written = new LinkedHashMap<>();
    Stream.of(files.archive(), files.quarantine(), pipeline.rejects().path())
        .forEach(
            path -> remoteFolder(path).ifPresent(folder -> written.putIfAbsent(folder, whole)));
    for (Part.Branch branch :
        pipeline.parts().stream().flatMap(part -> part.branches().stream()).toList()) {
      for (FileEffect file : Iterables.filter(branch.effects(), FileEffect.class)) {
        remoteFolder(file.path())
            .ifPresent(folder -> written.putIfAbsent(folder, branch.sink().place()));
      }
    }
    written.forEach((folder, place) -> look(place, () -> List.of(stores.probe(folder).write())));
  }

  private Optional<RemotePath> remoteFolder(@Nullable Template path) {
    return Optional.ofNullable(path)
        .map(pipeline.workspace()::fixedFolder)
        .filter(RemotePath.class::isInstance)
        .map(RemotePath.class::cast);
  }

  private void follow(Part part) {
    try (CheckContext context =
        new CheckContext(
            environment, pipeline.workspace(), pipeline.formats(), OffsetDateTime.now(clock))) {
      FlowCheck flow =
          new FlowCheck(
              part, pipeline, context, (kind, step, message) -> add(kind, step.place(), message));
      flow.run();
      if (!pipeline.hasParts()) {
        pipeline
            .notifications()
            .forEach(
                notification ->
                    flow.checkPlaceholders(
                        notification.notifier(), notification.notifier().written().placeholders()));
        flow.checkPlaceholders(
            part.source(),
            Stream.of(
                    pipeline.files().archive(),
                    pipeline.files().quarantine(),
                    pipeline.rejects().path())
                .filter(Objects::nonNull)
                .flatMap(path -> path.placeholders().stream())
                .toList());
      }
    }
  }

  private void look(Place place, ConfiguredStep.Call<List<String>> inspection) {
    try {
      inspection.call().forEach(note -> add(Diagnostic.Kind.NOTE, place, note));
    } catch (IOException | FailedException | PipelineException e) {
      add(
          e instanceof PipelineException ? Diagnostic.Kind.MISTAKE : Diagnostic.Kind.FAILURE,
          place,
          Failures.describe(e));
    }
  }

  private void add(Diagnostic.Kind kind, Place place, String words) {
    String prefix = place + ": ";
    String message =
        secrets.redact(words.startsWith(prefix) ? words.substring(prefix.length()) : words);
    byMessage.putIfAbsent(
        kind == Diagnostic.Kind.MISTAKE ? place + message : message,
        new Diagnostic(kind, place, message));
  }
}
