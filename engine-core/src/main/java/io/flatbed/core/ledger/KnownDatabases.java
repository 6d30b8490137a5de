package io.flatbed.core.ledger;

import io.flatbed.core.disk.Disk;
import io.flatbed.core.state.StateFolder;
import io.flatbed.core.state.StoredJson;
import jakarta.inject.Inject;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What the audit remembers of each database that a pipeline has been pointed at. */
final class KnownDatabases {
  /**
   * One database.
   *
   * @param inherits whether the records of format 1, which name no database, are of this one
   * @param whole whether it had every delivery, or the loss was accepted, when all were last looked
   *     for
   * @param accepted the deliveries that it has lost for good
   * @param predecessors for each address whose deliveries it was first found to have, the last that
   *     went there
   */
  record Known(
      String address,
      boolean inherits,
      boolean whole,
      List<Span> accepted,
      Map<String, String> predecessors) {
    boolean hasAccepted(String delivery) {
      return accepted.stream()
          .anyMatch(
              span ->
                  span.first().compareTo(delivery) <= 0 && delivery.compareTo(span.last()) <= 0);
    }
  }

  /** The deliveries from one id to another. */
  record Span(String first, String last) {}

  private record Stored(List<Known> databases) {}

  private final Path file;
  private final Disk disk;

  @Inject
  KnownDatabases(StateFolder state, Disk disk) {
    file = state.resolve("databases.json");
    this.disk = disk;
  }

  List<Known> all() throws IOException {
    return StoredJson.read(file, Stored.class).map(Stored::databases).orElse(List.of());
  }

  Optional<Known> find(String address) throws IOException {
    return all().stream().filter(known -> known.address().equals(address)).findFirst();
  }

  void put(Known database) throws IOException {
    List<Known> changed = new ArrayList<>(all());
    changed.removeIf(known -> known.address().equals(database.address()));
    changed.add(database);
    disk.replace(file, StoredJson.write(new Stored(changed)));
  }
}
