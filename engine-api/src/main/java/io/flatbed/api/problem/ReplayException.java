package io.flatbed.api.problem;

import io.flatbed.api.Context;

/**
 * Asks the engine to discard this pass and make another, for a sink that must start again in order
 * to find its bad records. The sink keeps what it learned in {@link Context#deliveryScope}, and
 * must not ask twice in a row.
 */
@SuppressWarnings("serial") // Never serialized.
public final class ReplayException extends RuntimeException {
  /** Gives what went wrong in this pass. */
  public ReplayException(Throwable cause) {
    super(cause);
  }
}
