package io.flatbed.api;

import io.flatbed.api.commit.Effect;
import io.flatbed.api.commit.LedgerAddress;
import io.flatbed.api.commit.OutputFiles;
import io.flatbed.api.commit.TableEffect;
import io.flatbed.api.commit.Transaction;
import io.flatbed.api.data.Column;
import io.flatbed.api.data.Schema;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.pf4j.ExtensionPoint;

/**
 * Writes rows where nobody sees them until the engine commits: to {@link OutputFiles}, or inside a
 * {@link Transaction}. A sink therefore never has to take a row back.
 */
public interface Sink extends ExtensionPoint {
  /** Resolves names against the incoming columns, once for each pass and before a row moves. */
  SinkWriter open(Schema input, Context context) throws IOException;

  /**
   * Whether a sink of tables may be opened again in one pass, for further inputs of which other
   * columns are {@linkplain Column#absent absent}. If not, such a delivery is rejected. A sink of
   * files is opened once for each value of its declared paths, and gets nulls for those columns.
   */
  default boolean canReopen() {
    return false;
  }

  /**
   * Called before each pass opens the source, to make what other steps may need, such as tables.
   */
  default void setUp(Context context) throws IOException {}

  /** What the sink does to a table, if it writes one. */
  default Optional<TableEffect> effect() {
    return Optional.empty();
  }

  /**
   * All that the sink changes, by default its one {@link #effect}. From the tables the engine knows
   * what a second load would do. The placeholders in the files' paths help to tell one delivery
   * from another with the same content.
   */
  default List<Effect> effects() {
    return List.copyOf(effect().stream().toList());
  }

  /**
   * The {@link Transaction#ledger} of the transaction that it will enlist, if that is known
   * beforehand.
   */
  default Optional<LedgerAddress> ledger() {
    return Optional.empty();
  }

  /**
   * Whether {@link SinkWriter#prepare} may be called in another process, as {@link
   * Transform#isIndependent} has it. The sink is opened there too, with files that are thrown away,
   * and what it prepares is written here.
   */
  default boolean isIndependent() {
    return false;
  }
}
