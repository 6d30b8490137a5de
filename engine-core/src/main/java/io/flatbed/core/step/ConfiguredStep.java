package io.flatbed.core.step;

import io.flatbed.api.problem.FailedException;
import io.flatbed.api.problem.NothingToDeliverException;
import io.flatbed.api.problem.PipelineException;
import io.flatbed.api.problem.RejectedException;
import io.flatbed.api.problem.ReplayException;
import io.flatbed.core.plugin.InstalledStep;
import io.flatbed.core.support.Digests;
import io.flatbed.core.support.Failures;
import io.flatbed.engine.Place;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** A step with its options, and the one way in which the engine calls a plugin's code. */
public final class ConfiguredStep<T> {
  private final T step;
  private final InstalledStep installed;
  private final Place place;
  private final WrittenOptions written;
  private final AtomicLong callsEnded = new AtomicLong();
  private final AtomicInteger callsUnderWay = new AtomicInteger();

  public ConfiguredStep(T step, InstalledStep installed, Place place, WrittenOptions written) {
    this.written = written;
    this.step = step;
    this.installed = installed;
    this.place = place;
  }

  public T step() {
    return step;
  }

  public InstalledStep installed() {
    return installed;
  }

  public Place place() {
    return place;
  }

  public WrittenOptions written() {
    return written;
  }

  /** The same for steps of one name whose options were written alike. */
  public String digest() {
    return Digests.of(installed.name(), String.join("\n", written.values()));
  }

  /** How many calls have returned, which grows for as long as the step is not hung. */
  public long callsEnded() {
    return callsEnded.get();
  }

  public boolean isBusy() {
    return callsUnderWay.get() > 0;
  }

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
    thread.setContextClassLoader(installed.type().getClassLoader());
    callsUnderWay.incrementAndGet();
    try {
      return call.call();
    } catch (PipelineException e) {
      throw new PipelineException(prefix() + e.getMessage());
    } catch (RejectedException
        | FailedException
        | ReplayException
        | NothingToDeliverException
        | OutOfMemoryError e) {
      throw e;
    } catch (IOException | UncheckedIOException e) {
      throw new FailedException(prefix() + Failures.describe(e), e);
    } catch (Throwable e) {
      if (e.getCause() instanceof OutOfMemoryError onAnotherThread) {
        throw onAnotherThread;
      }
      throw new FailedException(
          prefix() + "the plugin " + installed.plugin().path() + " failed",
          Failures.describe(e),
          e);
    } finally {
      callsUnderWay.decrementAndGet();
      callsEnded.incrementAndGet();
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
    return place.line() > 0 ? place + ": " + installed.name() + ": " : "";
  }
}
