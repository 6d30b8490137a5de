package io.flatbed.plugin.database.spi;

import io.flatbed.api.convert.Restriction;
import io.flatbed.api.data.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A database's type.
 *
 * @param sql how it is declared, without a collation
 * @param holds the type to which values are converted for it
 * @param restrictions what it demands beyond that, so that the database changes no value
 * @param staged how a work table declares it; see {@link Dialect#read}
 * @param fits where only the database can tell: a condition, with {@link #VALUE} for a staged
 *     value, that is false if storing would change it. It may fail for one that is not of the type.
 */
public record ColumnType(
    String sql, Type holds, List<Restriction> restrictions, String staged, @Nullable String fits) {
  /** What stands for the value in {@link #fits}. */
  public static final String VALUE = "\0";

  /** A type whose restrictions say it all. */
  public ColumnType(String sql, Type holds, List<Restriction> restrictions, String staged) {
    this(sql, holds, restrictions, staged, null);
  }

  /** A type that work tables have as it is. */
  public static ColumnType of(String sql, Type holds, Restriction... restrictions) {
    return new ColumnType(sql, holds, List.of(restrictions), sql);
  }

  /** The same type, declared otherwise in work tables. */
  public ColumnType stagedAs(String declaration) {
    return new ColumnType(sql, holds, restrictions, declaration, fits);
  }

  /** How a work table declares it, without a collation. */
  public String stagedPlainly() {
    return staged.replaceFirst(" COLLATE .*", "");
  }

  /** The same type, with a condition for {@link #fits}. */
  public ColumnType fittingIf(String condition) {
    return new ColumnType(sql, holds, restrictions, staged, condition);
  }
}
