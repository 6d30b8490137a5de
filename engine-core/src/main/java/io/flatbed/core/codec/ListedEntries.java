package io.flatbed.core.codec;

import io.flatbed.api.Scope;
import io.flatbed.api.store.Codec;
import java.io.InputStream;
import java.util.Iterator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Entries that are all known at the start. */
final class ListedEntries implements Codec.Entries {
  private final Iterator<Codec.Entry> entries;

  ListedEntries(Stream<Codec.Entry> entries) {
    this.entries = entries.iterator();
  }

  /** The one content of a format that has no names. */
  static Codec.Entries one(Scope.Factory<InputStream> content) {
    return new ListedEntries(Stream.of(new Codec.Entry("", -1, content)));
  }

  @Override
  public Codec.@Nullable Entry next() {
    return entries.hasNext() ? entries.next() : null;
  }
}
