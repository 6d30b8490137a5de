package io.flatbed.core.step;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** What a step made of itself for one pass, with the step that answers for its failures. */
public record BoundStep<T>(ConfiguredStep<?> step, T part) {
  /** A call to the part. */
  public interface Call<T, R extends @Nullable Object> {
    R on(T part) throws IOException;
  }

  /** A call to the part that gives nothing. */
  public interface Action<T> {
    void on(T part) throws IOException;
  }

  public <R extends @Nullable Object> R call(Call<T, R> call) {
    return step.call(() -> call.on(part));
  }

  public void run(Action<T> action) {
    step.run(() -> action.on(part));
  }
}
