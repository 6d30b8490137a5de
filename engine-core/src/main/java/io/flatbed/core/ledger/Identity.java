package io.flatbed.core.ledger;

import com.google.common.collect.Maps;
import io.flatbed.api.commit.LedgerEntry;
import io.flatbed.api.option.Placeholders;
import io.flatbed.api.store.FileVersion;
import io.flatbed.core.config.FilesOptions;
import io.flatbed.core.support.Digests;
import java.io.File;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/** What tells deliveries of the same content apart. */
public sealed interface Identity {
  /** As {@link Entries} writes it. */
  String digest();

  /** Whether an entry, of either format, is of a delivery with this identity. */
  boolean isThatOf(LedgerEntry entry);

  /**
   * Where a pipeline appends: values from the file's name and its header record.
   *
   * @param values those that make the identity, by placeholder
   * @param inRows those that the steps took
   */
  record OfValues(
      String fileName,
      SortedMap<String, String> values,
      SortedMap<String, String> inRows,
      FilesOptions files)
      implements Identity {
    /**
     * From the placeholders that the steps and the sinks use, unless the pipeline says it outright.
     */
    public static OfValues of(
        String file,
        Map<String, String> known,
        Set<String> ofSteps,
        Set<String> ofSinks,
        FilesOptions files) {
      List<String> declared = files.identity();
      SortedMap<String, String> all = new TreeMap<>(known);
      SortedMap<String, String> inRows =
          Maps.filterKeys(
              all,
              name ->
                  (name.contains(".") || name.equals(Placeholders.INPUT))
                      && ofSteps.contains(name));
      SortedMap<String, String> values =
          Maps.filterKeys(
              all,
              name ->
                  declared != null
                      ? declared.stream().map("file."::concat).anyMatch(name::equals)
                      : inRows.containsKey(name)
                          || (files.isGroup(name) && ofSinks.contains(name)));
      return new OfValues(nameOf(file), values, inRows, files);
    }

    @Override
    public String digest() {
      return Digests.of(values.values().toArray(String[]::new));
    }

    /**
     * It is asked of entries with the same content. With the same name too, no value can differ,
     * whatever the pipeline used then.
     */
    @Override
    public boolean isThatOf(LedgerEntry entry) {
      String name = nameOf(entry.file());
      if (name.equals(fileName)) {
        return true;
      }
      if (!Entries.isOfFormat1(entry)) {
        return Entries.hasIdentity(entry, this);
      }
      // Format 1 has a digest of what the rows took from the name, and the other groups are in the
      // name itself.
      Map<String, String> then = files.valuesOf(name).orElse(Map.of());
      String taken =
          Digests.of(
              Maps.filterKeys(inRows, key -> key.startsWith("file."))
                  .values()
                  .toArray(String[]::new));
      return (files.identity() != null || entry.variant().equals(taken))
          && values.entrySet().stream()
              .allMatch(
                  value ->
                      then.getOrDefault(value.getKey(), value.getValue()).equals(value.getValue()));
    }
  }

  /** Where it does not: the very file, since the same content may rightly update a table again. */
  record OfFile(String file, FileVersion version) implements Identity {
    @Override
    public String digest() {
      // Hosts may reach one folder by different paths.
      return Digests.of(
          nameOf(file), Long.toString(version.size()), Long.toString(version.modified()));
    }

    @Override
    public boolean isThatOf(LedgerEntry entry) {
      return Entries.isOfFormat1(entry)
          ? entry
              .claim()
              .equals(
                  Digests.of(
                      entry.pipeline(),
                      file,
                      Long.toString(version.size()),
                      Long.toString(version.modified())))
          : Entries.hasIdentity(entry, this);
    }
  }

  private static String nameOf(String file) {
    return file.substring(
        Math.max(file.lastIndexOf('/'), file.lastIndexOf(File.separatorChar)) + 1);
  }
}
