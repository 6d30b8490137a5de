package io.flatbed.engine;

import java.util.List;
import java.util.Optional;

/**
 * Some past deliveries.
 *
 * @param deliveries newest first
 * @param next what asks for the older ones, if there are any. Deliveries that are made meanwhile do
 *     not shift it.
 */
public record HistoryPage(List<PastDelivery> deliveries, Optional<HistoryQuery> next) {}
