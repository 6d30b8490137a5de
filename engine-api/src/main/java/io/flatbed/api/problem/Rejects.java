package io.flatbed.api.problem;

import io.flatbed.api.data.Origin;

/** Rejects source records. Use it only during the call that was given it. */
public interface Rejects {
  /** Rejects a record: none of the rows made from it load. */
  void reject(Origin origin, Problem problem);

  /** Whether so many records are bad that the delivery is lost, and a costly search may stop. */
  default boolean isPastAllowance() {
    return false;
  }
}
