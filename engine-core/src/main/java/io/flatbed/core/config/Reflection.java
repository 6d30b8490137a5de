package io.flatbed.core.config;

import static java.util.Objects.requireNonNullElse;

import io.flatbed.api.problem.PipelineException;
import java.lang.reflect.Constructor;
import java.lang.reflect.RecordComponent;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Calls a plugin's constructor or parser, turning whatever it throws into a mistake. */
final class Reflection {
  interface Call {
    Object call() throws ReflectiveOperationException;
  }

  private static final ClassValue<Constructor<?>> CANONICAL =
      new ClassValue<>() {
        @Override
        protected Constructor<?> computeValue(Class<?> record) {
          Class<?>[] types =
              Stream.of(record.getRecordComponents())
                  .map(RecordComponent::getType)
                  .toArray(Class<?>[]::new);
          Constructor<?> canonical =
              (Constructor<?>) call(() -> record.getDeclaredConstructor(types));
          canonical.setAccessible(true);
          return canonical;
        }
      };

  private Reflection() {}

  static Object construct(Class<?> record, @Nullable Object[] components) {
    return call(() -> CANONICAL.get(record).newInstance(components));
  }

  static Object call(Call call) {
    try {
      return call.call();
    } catch (ReflectiveOperationException | LinkageError e) {
      if (e.getCause() instanceof IllegalArgumentException mistake) {
        throw mistake;
      }
      if (e.getCause() instanceof PipelineException mistake) {
        throw mistake;
      }
      throw new IllegalArgumentException(
          "its plugin failed: " + requireNonNullElse(e.getCause(), e), e);
    }
  }
}
