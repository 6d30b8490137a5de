package io.flatbed.plugin.database.lookup;

import static java.util.Objects.requireNonNullElse;

import io.flatbed.api.Context;
import io.flatbed.api.Scope;
import io.flatbed.api.data.Cells;
import io.flatbed.api.data.Type;
import io.flatbed.plugin.database.spi.ColumnType;
import io.flatbed.plugin.database.spi.TableName;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Asks a table key by key until a good part of it has been asked for, and then reads it whole,
 * which costs far less for each row. This is only for keys that Flatbed compares just as any
 * database does.
 */
final class ProbeThenRead implements Reference {
  private static final Set<Type.Kind> ALIKE_EVERYWHERE =
      Set.of(Type.Kind.INTEGER, Type.Kind.DECIMAL, Type.Kind.DATE);

  /** Fewer keys are not worth counting the table's rows for. */
  private static final long LEAST_KEYS = 50_000;

  private static final long ROWS_FOR_A_KEY = 20;

  private final TableProbe probe;
  private final Reference probing;
  private final Scope.Factory<Reference> reading;
  private @Nullable Reference whole;
  private long keysAtNextCount = LEAST_KEYS;

  private ProbeThenRead(TableProbe probe, Reference probing, Scope.Factory<Reference> reading) {
    this.probe = probe;
    this.probing = probing;
    this.reading = reading;
  }

  /** The quickest sound way to look in a table. */
  static Reference of(Lookup options, TableName table, LookupSession session, Context context)
      throws IOException {
    TableProbe probe = new TableProbe(options, table, session, context);
    List<Type.Kind> kinds = probe.matched().stream().map(type -> type.holds().kind()).toList();
    boolean mayGrow = session.transaction().isPresent();
    Reference probing = new RememberedAnswers(probe, mayGrow);
    return mayGrow || !ALIKE_EVERYWHERE.containsAll(kinds)
        ? probing
        : new ProbeThenRead(probe, probing, () -> new IndexedRows(options, probe, kinds, context));
  }

  @Override
  public String name() {
    return probe.name();
  }

  @Override
  public List<ColumnType> matched() {
    return probe.matched();
  }

  @Override
  public List<Type> taken() {
    return probe.taken();
  }

  @Override
  public List<List<Match>> ask(List<Cells> keys, int most) throws IOException {
    return choose().ask(keys, most);
  }

  private synchronized Reference choose() throws IOException {
    long keys = probe.keysAsked();
    if (whole == null && keys >= keysAtNextCount) {
      keysAtNextCount = 2 * keys;
      whole = probe.hasAtMost(keys * ROWS_FOR_A_KEY) ? reading.make() : null;
    }
    return requireNonNullElse(whole, probing);
  }
}
