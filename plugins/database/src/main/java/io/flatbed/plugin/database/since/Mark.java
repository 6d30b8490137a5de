package io.flatbed.plugin.database.since;

import java.math.BigDecimal;

/**
 * How far a pipeline has sent its query's rows.
 *
 * @param delivery the one that wrote it, or what sorts like one that began when an operator did
 * @param column the rising column, or empty after an operator has set it
 * @param value the highest that was sent
 * @param floor the position below which every row counts as sent. Those from there on are known one
 *     by one.
 */
public record Mark(
    String delivery, String column, String value, BigDecimal floor, QueryDigests query) {
  BigDecimal position() {
    return Scale.ofValue(value).position(value);
  }
}
