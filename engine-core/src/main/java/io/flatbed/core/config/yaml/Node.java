package io.flatbed.core.config.yaml;

import io.flatbed.engine.Place;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A piece of a YAML document. */
public sealed interface Node {
  Place place();

  /** A key with nothing after it. */
  record Empty(Place place) implements Node {}

  /** A value as it was typed, less its quotes. */
  record Scalar(Place place, String text) implements Node {}

  /** A list. */
  record Sequence(Place place, List<Node> items) implements Node {}

  /** Keys and their values, in the order written. */
  record Mapping(Place place, List<Entry> entries) implements Node {
    /** A mapping with no keys. */
    public static Mapping empty(Place place) {
      return new Mapping(place, List.of());
    }

    public Optional<Entry> find(String key) {
      return entries.stream().filter(entry -> entry.key().equals(key)).findFirst();
    }

    /** The entry of a key or, if there is none, one with no value. */
    public Entry section(String key) {
      return find(key).orElseGet(() -> new Entry(place, key, new Empty(place)));
    }

    /** Only the entries with these keys. */
    public Mapping only(Collection<String> keys) {
      return new Mapping(
          place, entries.stream().filter(entry -> keys.contains(entry.key())).toList());
    }

    /** The same with an entry, in place of any of its key. */
    public Mapping with(Entry entry) {
      return new Mapping(
          place, Stream.concat(without(entry.key()).entries().stream(), Stream.of(entry)).toList());
    }

    public Mapping without(String key) {
      return new Mapping(
          place, entries.stream().filter(entry -> !entry.key().equals(key)).toList());
    }
  }

  /** A key, where it stands, and its value. */
  record Entry(Place place, String key, Node value) {}
}
