package io.flatbed.console.web;

import io.javalin.http.HttpStatus;

/** Ends a request with a status and a reason. */
@SuppressWarnings("serial") // Never serialized.
final class Refusal extends RuntimeException {
  final HttpStatus status;

  Refusal(HttpStatus status, String reason) {
    super(reason);
    this.status = status;
  }

  /** What someone may not see is not there, so that no name leaks. */
  static Refusal noSuch(String thing) {
    return new Refusal(
        HttpStatus.NOT_FOUND, "there is no such " + thing + ", or it is not yours to see");
  }
}
