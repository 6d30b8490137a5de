package io.flatbed.console.access;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Optional;
import java.util.function.Consumer;

/** The way into a console with no users: a link that is printed, and works once. */
public final class LoginLink {
  private static final Duration LIFE = Duration.ofHours(1);
  private static final Duration BETWEEN_PRINTS = Duration.ofSeconds(10);

  private final InstantSource clock;
  private final Consumer<String> printer;
  private Optional<String> token = Optional.empty();
  private Instant printed = Instant.MIN;

  /** The printer is given the token. */
  public LoginLink(InstantSource clock, Consumer<String> printer) {
    this.clock = clock;
    this.printer = printer;
  }

  /**
   * Anyone may ask for this, so it neither floods the terminal nor spoils a link that still works.
   */
  public synchronized void print() {
    Instant now = clock.instant();
    if (!works()) {
      token = Optional.of(Credentials.newToken());
    } else if (now.isBefore(printed.plus(BETWEEN_PRINTS))) {
      return;
    }
    printed = now;
    printer.accept(token.orElseThrow());
  }

  public synchronized boolean use(String given) {
    boolean isRight = works() && Credentials.areSame(token.orElseThrow(), given);
    token = isRight ? Optional.empty() : token;
    return isRight;
  }

  private boolean works() {
    return token.isPresent() && clock.instant().isBefore(printed.plus(LIFE));
  }
}
