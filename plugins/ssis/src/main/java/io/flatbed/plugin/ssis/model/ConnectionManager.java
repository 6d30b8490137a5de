package io.flatbed.plugin.ssis.model;

import java.util.List;
import java.util.Locale;

/**
 * A connection to a file, a database or a server.
 *
 * @param type such as {@code FLATFILE} or {@code OLEDB}
 * @param columns those of a flat file
 */
public record ConnectionManager(
    String id, String name, String type, Settings settings, List<Settings> columns) {
  /** Whether a task or a component means it by this. */
  public boolean goesBy(String reference) {
    return reference.equals(name)
        || reference.endsWith(".ConnectionManagers[" + name + "]")
        || (!id.isEmpty()
            && reference.toUpperCase(Locale.ROOT).startsWith(id.toUpperCase(Locale.ROOT)));
  }
}
