package io.flatbed.api;

import io.flatbed.api.data.Schema;
import java.io.IOException;
import org.pf4j.ExtensionPoint;

/** Rejects rows, and changes none. */
public interface Validator extends ExtensionPoint {
  /** Resolves names against the incoming columns, as {@link Transform#bind} does. */
  Check bind(Schema input, Context context) throws IOException;

  /** As {@link Transform#isIndependent}. */
  default boolean isIndependent() {
    return false;
  }
}
