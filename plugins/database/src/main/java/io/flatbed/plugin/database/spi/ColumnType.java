package io.flatbed.plugin.database.spi;

import io.flatbed.api.convert.Restriction;
import io.flatbed.api.data.Type;
import java.util.List;

/**
 * A database's type.
 *
 * @param sql how it is declared, without a collation
 * @param holds the type to which values are converted for it
 * @param restrictions what it demands beyond that, so that the database changes no value
 * @param staged how a work table declares it; see {@link Dialect#read}
 */
public record ColumnType(String sql, Type holds, List<Restriction> restrictions, String staged) {
  /** A type that work tables have as it is. */
  public static ColumnType of(String sql, Type holds, Restriction... restrictions) {
    return new ColumnType(sql, holds, List.of(restrictions), sql);
  }

  /** The same type, declared otherwise in work tables. */
  public ColumnType stagedAs(String declaration) {
    return new ColumnType(sql, holds, restrictions, declaration);
  }
}
