package io.flatbed.console.access;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import java.time.Duration;
import java.util.Optional;

/** Who is logged in. It is kept in memory alone, so a restart logs everyone out. */
public final class Sessions {
  private static final Duration LIFE = Duration.ofHours(12);

  /** The proof is what a form must bring, to show that it is one of the console's own. */
  public record Session(Login login, String proof) {}

  private final Cache<String, Session> byId =
      CacheBuilder.newBuilder().expireAfterWrite(LIFE).maximumSize(100_000).build();

  /** Gives the id, for a cookie. */
  public String begin(Login login) {
    String id = Credentials.newToken();
    byId.put(id, new Session(login, Credentials.newToken()));
    return id;
  }

  public Optional<Session> find(String id) {
    return Optional.ofNullable(byId.getIfPresent(id));
  }

  public void end(String id) {
    byId.invalidate(id);
  }
}
