package io.flatbed.plugin.database.since;

import io.flatbed.api.Context;
import io.flatbed.api.option.Named;
import io.flatbed.plugin.database.jdbc.Spool;
import io.flatbed.plugin.database.spi.Database;
import io.flatbed.plugin.database.table.DeliveryTransaction;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The rows that a query has not sent before, and the mark that commits with them.
 *
 * @param before the mark as it was read
 * @param after the next one, unless no row has ever come
 * @param sent a file of the lines of the rows from its floor on
 */
public record Increment(
    Spool rows,
    Named<Database> marks,
    Optional<Mark> before,
    Optional<Mark> after,
    Path sent,
    long changed) {
  /** Has the mark written in this pass's transaction. */
  public void enlist(Context context) throws IOException {
    if (changed > 0) {
      context
          .remarks()
          .note(
              changed
                  + " of the rows that were sent have changed without rising, and are not sent"
                  + " again");
    }
    if (after.isPresent()) {
      context.mark(after.get().value());
    }
    if (after.isPresent() && !context.isDryRun()) {
      DeliveryTransaction.of(marks, context)
          .atTheEnd(
              session -> {
                try (Stream<String> lines = Files.lines(sent)) {
                  MarkTable.find(session, context.pipeline())
                      .orElseThrow()
                      .replace(before, after.get(), lines.iterator());
                }
              });
    }
  }
}
