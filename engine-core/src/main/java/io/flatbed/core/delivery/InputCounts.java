package io.flatbed.core.delivery;

/**
 * What one pass made of one input.
 *
 * @param first the number of its first record
 * @param written how many of its records gave a row to a sink or a gather
 */
record InputCounts(long first, long read, long written) {}
