package io.flatbed.plugin.database.table;

import java.util.Locale;

/** The option {@code mode}: the name of a {@link WriteStrategy}. */
public enum Mode {
  APPEND,
  INSERT_NEW,
  UPSERT,
  UPDATE,
  REPLACE,
  HISTORY;

  WriteStrategy strategy() {
    return switch (this) {
      case APPEND -> new AppendStrategy();
      case INSERT_NEW -> new InsertNewStrategy();
      case UPSERT -> new UpsertStrategy();
      case UPDATE -> new UpdateStrategy();
      case REPLACE -> new ReplaceStrategy();
      case HISTORY -> new HistoryStrategy();
    };
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
