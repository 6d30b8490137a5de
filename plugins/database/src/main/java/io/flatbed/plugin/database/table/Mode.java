package io.flatbed.plugin.database.table;

import io.flatbed.api.commit.TableEffect;
import java.util.Locale;

/** What becomes of a row whose key the table has, and of one whose key it lacks. */
public enum Mode {
  APPEND(TableEffect.Kind.APPENDS),
  INSERT_NEW(TableEffect.Kind.UPDATES),
  UPSERT(TableEffect.Kind.UPDATES),
  UPDATE(TableEffect.Kind.UPDATES),
  REPLACE(TableEffect.Kind.REPLACES);

  private final TableEffect.Kind effect;

  Mode(TableEffect.Kind effect) {
    this.effect = effect;
  }

  TableEffect.Kind effect() {
    return effect;
  }

  boolean needsKey() {
    return effect == TableEffect.Kind.UPDATES;
  }

  /** Whether every row is inserted, so that the file must have all that a new row needs. */
  boolean alwaysInserts() {
    return !needsKey();
  }

  boolean updates() {
    return this == UPSERT || this == UPDATE;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
