package io.flatbed.console.work;

import static java.util.Objects.requireNonNull;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.cache.RemovalNotification;
import io.flatbed.api.problem.FailedException;
import io.flatbed.console.access.Credentials;
import io.flatbed.engine.BadRecordList;
import io.flatbed.engine.Feed;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.file.PathUtils;

/** The few reject files that people are looking at, each read once, in the background. */
public final class RejectCache {
  private static final int MOST = 6;
  private static final Duration PATIENCE = Duration.ofMillis(100);

  /** A later correction may take records off the list. */
  private record Key(String feed, String delivery, int number, long corrections) {}

  private record Reading(Path copy, CompletableFuture<BadRecordList> list) {}

  private final Feeds feeds;
  private final Background background;
  private final Path folder;
  private final Cache<Key, Reading> readings =
      CacheBuilder.newBuilder()
          .maximumSize(MOST)
          .concurrencyLevel(1)
          .expireAfterAccess(Duration.ofMinutes(15))
          .removalListener(RejectCache::delete)
          .build();

  public RejectCache(Feeds feeds, Background background, Path folder) throws IOException {
    this.feeds = feeds;
    this.background = background;
    this.folder = Files.createDirectories(folder);
    PathUtils.cleanDirectory(folder);
  }

  /**
   * Nothing while it is still being read. A failure is thrown once, and the next call tries again.
   */
  public Optional<BadRecordList> get(String feed, String delivery, int number) throws IOException {
    Key key =
        new Key(
            feed,
            delivery,
            number,
            feeds.history().of(feed).stream().filter(past -> !past.follows().isEmpty()).count());
    Reading reading = readings.asMap().computeIfAbsent(key, this::read);
    try {
      return reading
          .list()
          .thenApply(Optional::of)
          .completeOnTimeout(Optional.empty(), PATIENCE.toMillis(), TimeUnit.MILLISECONDS)
          .join();
    } catch (CompletionException e) {
      readings.invalidate(key);
      throw new FailedException(background.explain(e));
    }
  }

  /** A reject file as text, from a copy that goes when it is closed. */
  public InputStream open(String feed, String delivery, int number) throws IOException {
    Path copy = folder.resolve(Credentials.newToken());
    try (OutputStream out = Files.newOutputStream(copy)) {
      feeds.require(feed).copyRejects(delivery, number, out);
    } catch (IOException | RuntimeException e) {
      Files.deleteIfExists(copy);
      throw e;
    }
    return Files.newInputStream(copy, StandardOpenOption.DELETE_ON_CLOSE);
  }

  /** Deletes the copies that nobody has looked at for a while. */
  public void tidy() {
    readings.cleanUp();
  }

  private Reading read(Key key) {
    Feed feed = feeds.require(key.feed());
    Path copy = folder.resolve(Credentials.newToken());
    return new Reading(
        copy,
        CompletableFuture.supplyAsync(
            () -> {
              try {
                return feed.badRecords(key.delivery(), key.number(), copy);
              } catch (IOException e) {
                throw new UncheckedIOException(e);
              }
            },
            background));
  }

  private static void delete(RemovalNotification<Key, Reading> removed) {
    Reading reading = requireNonNull(removed.getValue());
    CompletableFuture<?> unused =
        reading.list().whenComplete((list, error) -> reading.copy().toFile().delete());
  }
}
