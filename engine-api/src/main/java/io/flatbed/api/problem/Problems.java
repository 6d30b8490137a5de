package io.flatbed.api.problem;

import io.flatbed.api.Check;
import io.flatbed.api.data.Column;

/** Rejects the row that a {@link Check} is looking at, and with it the row's whole record. */
public interface Problems {
  /** Rejects a value. The engine puts it before the predicate, such as "is not a card number". */
  void reject(Column column, String code, String predicate);

  /** Rejects the row. */
  void reject(Problem problem);
}
