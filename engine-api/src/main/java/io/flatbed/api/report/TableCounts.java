package io.flatbed.api.report;

/**
 * What a delivery did to a table, in rows.
 *
 * @param existing rows that the table already had and that were left as they were
 */
public record TableCounts(String name, long inserted, long updated, long deleted, long existing) {}
