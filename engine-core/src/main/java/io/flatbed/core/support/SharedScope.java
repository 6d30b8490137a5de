package io.flatbed.core.support;

import io.flatbed.api.Scope;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A {@link Scope} that closes its values last made first. */
public final class SharedScope implements Scope, AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(SharedScope.class);

  private record Key(Object key, Class<?> type) {}

  private final Map<Key, Object> values = new HashMap<>();
  private final Deque<AutoCloseable> closeables = new ArrayDeque<>();

  @Override
  public synchronized <T> T share(Object key, Class<T> type, Factory<T> factory)
      throws IOException {
    Object known = values.get(new Key(key, type));
    if (known != null) {
      return type.cast(known);
    }
    T made = factory.make();
    values.put(new Key(key, type), made);
    if (made instanceof AutoCloseable closeable) {
      own(closeable);
    }
    return made;
  }

  /** Has something closed with the scope. */
  public synchronized <T extends AutoCloseable> T own(T closeable) {
    closeables.push(closeable);
    return closeable;
  }

  /** Closes everything. By now the outcome is settled, so a failure is only worth a warning. */
  @Override
  public synchronized void close() {
    values.clear();
    while (!closeables.isEmpty()) {
      try {
        closeables.pop().close();
      } catch (Throwable e) {
        LOG.warn("could not clean up: {}", Failures.describe(e));
      }
    }
  }
}
