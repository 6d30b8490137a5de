package io.flatbed.core.remote;

import com.google.common.base.Stopwatch;
import com.google.common.util.concurrent.Uninterruptibles;
import io.flatbed.api.problem.FailedException;
import io.flatbed.api.store.RemoteStore;
import io.flatbed.api.store.Store;
import io.flatbed.core.step.ConfiguredStep;
import io.flatbed.core.support.Failures;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One connection, which is made when it is needed and made again after a passing fault. */
final class Link implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Link.class);

  /** The first is for a connection that was dropped while it was idle. */
  private static final List<Duration> PAUSES =
      Stream.of(0, 1, 2, 4).map(Duration::ofSeconds).toList();

  /** For so long after it has given up, each call gets one try. */
  private static final Duration OUTAGE = Duration.ofSeconds(30);

  /** Work that is safe to repeat. */
  interface Call<T> {
    T on(RemoteStore store) throws IOException;
  }

  /** Such work that gives nothing. */
  interface Action {
    void on(RemoteStore store) throws IOException;
  }

  private final ConfiguredStep<Store.Connector> connector;
  private final String address;
  private @Nullable RemoteStore open;
  private @Nullable Stopwatch sinceGivingUp;

  Link(ConfiguredStep<Store.Connector> connector) {
    this.connector = connector;
    address = connector.call(connector.step()::address);
  }

  String address() {
    return address;
  }

  synchronized boolean isDown() {
    return sinceGivingUp != null && sinceGivingUp.elapsed().compareTo(OUTAGE) < 0;
  }

  /** Whatever it throws names the file, and has the faults of earlier tries as suppressed. */
  synchronized <T> T call(Path file, Call<T> call) throws IOException {
    List<IOException> faults = new ArrayList<>();
    Iterator<Duration> pauses = (isDown() ? List.<Duration>of() : PAUSES).iterator();
    while (true) {
      try {
        T answer = once(call);
        sinceGivingUp = null;
        return answer;
      } catch (FileSystemException e) {
        FileSystemException named = naming(file, e);
        faults.forEach(named::addSuppressed);
        throw named;
      } catch (IOException e) {
        close();
        if (!pauses.hasNext()) {
          sinceGivingUp = Stopwatch.createStarted();
          throw naming(
              file,
              new FileSystemException(
                  null,
                  null,
                  "%s cannot be reached, or broke off (%s); check its address, and run again when it is back"
                      .formatted(address, Failures.reason(e))));
        }
        LOG.debug("trying {} again", file, e);
        faults.add(e);
        Uninterruptibles.sleepUninterruptibly(pauses.next());
      }
    }
  }

  void run(Path file, Action action) throws IOException {
    call(
        file,
        store -> {
          action.on(store);
          return true;
        });
  }

  /** The next call connects anew. */
  @Override
  public synchronized void close() {
    RemoteStore closing = open;
    open = null;
    try {
      if (closing != null) {
        connector.run(closing::close);
      }
    } catch (FailedException e) {
      LOG.debug("could not close {}", address, e);
    }
  }

  /** A step's call would make all faults alike, so they are carried past it. */
  private <T> T once(Call<T> call) throws IOException {
    AtomicReference<IOException> fault = new AtomicReference<>();
    Optional<T> answer =
        connector.call(
            () -> {
              try {
                open = open != null ? open : connector.step().connect();
                return Optional.of(call.on(open));
              } catch (IOException e) {
                fault.set(e);
                return Optional.empty();
              }
            });
    return answer.orElseThrow(fault::get);
  }

  private static FileSystemException naming(Path file, FileSystemException error) {
    String name = file.toString();
    FileSystemException named;
    if (error instanceof NoSuchFileException) {
      named = new NoSuchFileException(name);
    } else if (error instanceof AccessDeniedException) {
      named = new AccessDeniedException(name, null, error.getReason());
    } else {
      named = new FileSystemException(name, null, Failures.reason(error));
    }
    named.initCause(error);
    return named;
  }
}
