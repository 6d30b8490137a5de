package io.flatbed.api;

import java.io.IOException;

/** Shares values for a span of time, and at its end closes those that are closeable. */
public interface Scope {
  /** Returns the value held under this key and type, making it first if there is none. */
  <T> T share(Object key, Class<T> type, Factory<T> factory) throws IOException;

  /** Makes a shared value. */
  @FunctionalInterface
  interface Factory<T> {
    /** Makes the value. If it throws, nothing is held. */
    T make() throws IOException;
  }
}
