package io.flatbed.api;

import io.flatbed.api.data.Type;
import io.flatbed.api.option.Placeholders;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.pf4j.ExtensionPoint;

/** The {@link Step} behind each of a pipeline's {@code values}. */
public interface Question extends ExtensionPoint {

  /** The step's name. */
  String NAME = "value";

  /**
   * One value.
   *
   * @param text in its type's one spelling
   */
  record Answer(Type type, @Nullable String text) {}

  /** Asks, as a delivery begins, and changes nothing. */
  Answer ask(Placeholders placeholders, Environment environment) throws IOException;
}
