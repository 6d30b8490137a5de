package io.flatbed.console.view;

import java.util.Optional;

/**
 * The bad records of a past delivery.
 *
 * @param number which of its reject files they are from
 * @param grid nothing while that is being read
 */
public record RecordsView(DeliveryView delivery, int number, Optional<Grid> grid) {}
