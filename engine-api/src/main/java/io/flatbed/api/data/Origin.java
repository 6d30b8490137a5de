package io.flatbed.api.data;

/**
 * The source record from which a row was made.
 *
 * @param record its number in the delivery, from 0
 * @param line the physical line on which it starts, from 1
 */
public record Origin(long record, long line) {}
