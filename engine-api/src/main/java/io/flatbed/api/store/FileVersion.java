package io.flatbed.api.store;

import org.jspecify.annotations.Nullable;

/**
 * What tells one state of a file from another without reading it.
 *
 * @param modified microseconds since 1970
 * @param tag such as an ETag, from a store whose files appear whole and get their time from it
 */
public record FileVersion(long size, long modified, @Nullable String tag) {

  /** Of a file that may be written bit by bit. */
  public FileVersion(long size, long modified) {
    this(size, modified, null);
  }
}
