package io.flatbed.core.delivery;

import io.flatbed.api.option.Placeholders;
import io.flatbed.core.config.DeliveryValues;
import io.flatbed.core.config.Part;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** One input of a delivery, as one part reads it, over all the passes. */
final class PartInput {
  /** Its place among the delivery's inputs. */
  final int index;

  /** The name of its file, entry or sheet. */
  final String name;

  final Part part;
  final InputBytes bytes;

  /** Its name to a source that finds inputs in those bytes. */
  final Optional<String> division;

  /** The same, where that is needed to tell it from others. */
  final Optional<String> distinction;

  /** For corrections: by a record's line here, the line that it first had. */
  final Map<Long, Long> firstLines = new ConcurrentHashMap<>();

  /** Whether it is a reject file that has come back. */
  final boolean corrections;

  final DeliveryValues values;

  /** Why no part of it is to be loaded, once that is known. */
  Optional<String> leftOutBecause = Optional.empty();

  boolean appendedBefore;
  @Nullable String delimiter;

  PartInput(
      int index,
      String name,
      Part part,
      InputBytes bytes,
      Optional<String> division,
      boolean corrections,
      DeliveryValues values) {
    this.index = index;
    this.name = name;
    this.part = part;
    this.bytes = bytes;
    this.division = division;
    distinction = division.filter(own -> name.equals(own) || name.endsWith("/" + own));
    this.corrections = corrections;
    this.values = values;
    values.define(Placeholders.INPUT, division.orElse(name));
  }

  /** Each part has a source of its own. */
  boolean isOf(Part other) {
    return part.source().equals(other.source());
  }
}
