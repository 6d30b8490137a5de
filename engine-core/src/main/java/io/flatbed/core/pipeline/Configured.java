package io.flatbed.core.pipeline;

import io.flatbed.api.problem.FailedException;
import io.flatbed.api.problem.PipelineException;
import io.flatbed.api.problem.RejectedException;
import io.flatbed.api.problem.ReplayException;
import io.flatbed.core.pipeline.yaml.Place;
import io.flatbed.core.plugin.Offer;
import io.flatbed.core.support.Failures;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;

/** A step with its options, and the one way in which the engine calls a plugin's code. */
public record Configured<T>(T step, Offer offer, Place place) {
  /** A call into a plugin. */
  public interface Call<R extends @Nullable Object> {
    R call() throws IOException;
  }

  /** A call into a plugin that gives nothing. */
  public interface Action {
    void run() throws IOException;
  }

  /** Calls the plugin under its own class loader, and names the step in whatever goes wrong. */
  public <R extends @Nullable Object> R call(Call<R> call) {
    Thread thread = Thread.currentThread();
    ClassLoader before = thread.getContextClassLoader();
    thread.setContextClassLoader(offer.type().getClassLoader());
    try {
      return call.call();
    } catch (PipelineException e) {
      throw new PipelineException(prefix() + e.getMessage());
    } catch (RejectedException | FailedException | ReplayException e) {
      throw e;
    } catch (IOException | UncheckedIOException e) {
      throw new FailedException(prefix() + Failures.describe(e), e);
    } catch (RuntimeException | LinkageError | AssertionError | StackOverflowError e) {
      throw new FailedException(
          prefix() + "the plugin " + offer.plugin().path() + " failed", Failures.describe(e), e);
    } finally {
      thread.setContextClassLoader(before);
    }
  }

  /** Like {@link #call}. */
  public void run(Action action) {
    call(
        () -> {
          action.run();
          return true;
        });
  }

  private String prefix() {
    return place.line() > 0 ? place + ": " + offer.name() + ": " : "";
  }
}
