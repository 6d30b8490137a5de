package io.flatbed.core.ledger;

import io.flatbed.api.Environment;
import io.flatbed.api.Sink;
import io.flatbed.api.commit.DatabaseName;
import io.flatbed.api.commit.Ledger;
import io.flatbed.api.commit.LedgerAddress;
import io.flatbed.core.config.Pipeline;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The database that has a pipeline's tables, if it has any and their ledger can be audited. */
@Singleton
public final class TargetDatabase {
  private record Found(Ledger.Auditable ledger, String connection, DatabaseName name) {}

  private final Environment environment;
  private final @Nullable Found found;

  @Inject
  TargetDatabase(Pipeline pipeline, Environment environment) {
    this.environment = environment;
    found =
        pipeline.sinks().stream()
            .flatMap(sink -> sink.call(() -> find(sink.step())).stream())
            .findFirst()
            .orElse(null);
  }

  private Optional<Found> find(Sink sink) throws IOException {
    Optional<LedgerAddress> address = sink.ledger();
    if (address.isPresent()
        && environment.extension(Ledger.class, address.get().extension())
            instanceof Ledger.Auditable ledger) {
      String connection = address.get().connection();
      return Optional.of(new Found(ledger, connection, ledger.database(connection, environment)));
    }
    return Optional.empty();
  }

  public Optional<DatabaseName> name() {
    return Optional.ofNullable(found).map(Found::name);
  }

  public @Nullable String address() {
    return name().map(DatabaseName::address).orElse(null);
  }

  /** Whether it has committed a delivery. With no database to ask, the history is believed. */
  public boolean has(String delivery) throws IOException {
    return !committed(List.of(delivery)).isEmpty();
  }

  Set<String> committed(List<String> deliveries) throws IOException {
    return found == null || deliveries.isEmpty()
        ? Set.copyOf(deliveries)
        : found.ledger().committed(found.connection(), deliveries, environment);
  }
}
