package io.flatbed.api.store;

/**
 * What tells one state of a file from another without reading it.
 *
 * @param modified microseconds since 1970
 */
public record FileVersion(long size, long modified) {}
