package io.flatbed.core.check;

import io.flatbed.api.Inspectable;
import io.flatbed.api.problem.FailedException;
import io.flatbed.api.problem.PipelineException;
import io.flatbed.api.store.Store;
import io.flatbed.core.config.Pipeline;
import io.flatbed.core.context.RunEnvironment;
import io.flatbed.core.inbox.Inbox;
import io.flatbed.core.step.ConfiguredStep;
import io.flatbed.core.support.Failures;
import io.flatbed.core.support.Secrets;
import io.flatbed.engine.Diagnostic;
import io.flatbed.engine.Place;
import jakarta.inject.Inject;
import java.io.IOException;
import java.time.Clock;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Lists the inbox, and has each step that can inspect its surroundings. */
public final class PipelineCheck {
  private final Pipeline pipeline;
  private final RunEnvironment environment;
  private final Store store;
  private final Clock clock;
  private final Secrets secrets;

  /** Steps that share a connection say the same of it, and that is kept once. */
  private final Map<String, Diagnostic> byMessage = new LinkedHashMap<>();

  @Inject
  PipelineCheck(
      Pipeline pipeline, RunEnvironment environment, Store store, Clock clock, Secrets secrets) {
    this.pipeline = pipeline;
    this.environment = environment;
    this.store = store;
    this.clock = clock;
    this.secrets = secrets;
  }

  public List<Diagnostic> run() {
    String glob = pipeline.files().path();
    if (glob != null) {
      look(
          new Place(pipeline.source().place().file(), 0),
          () ->
              List.of(
                  glob
                      + " matches "
                      + new Inbox(pipeline, clock, store).list().size()
                      + " file(s)"));
    }
    try (environment) {
      for (ConfiguredStep<?> step : pipeline.allSteps()) {
        if (step.step() instanceof Inspectable inspectable) {
          look(step.place(), () -> step.call(() -> inspectable.inspect(environment)));
        }
      }
    }
    return List.copyOf(byMessage.values());
  }

  private void look(Place place, ConfiguredStep.Call<List<String>> inspection) {
    try {
      inspection.call().forEach(note -> add(Diagnostic.Kind.NOTE, place, note));
    } catch (IOException | FailedException | PipelineException e) {
      String message = secrets.redact(Failures.describe(e));
      String prefix = place + ": ";
      add(
          e instanceof PipelineException ? Diagnostic.Kind.MISTAKE : Diagnostic.Kind.FAILURE,
          place,
          message.startsWith(prefix) ? message.substring(prefix.length()) : message);
    }
  }

  private void add(Diagnostic.Kind kind, Place place, String message) {
    byMessage.putIfAbsent(
        kind == Diagnostic.Kind.MISTAKE ? place + message : message,
        new Diagnostic(kind, place, message));
  }
}
