package io.flatbed.plugin.database.lookup;

import io.flatbed.api.Context;
import io.flatbed.plugin.database.spi.session.Pool;
import io.flatbed.plugin.database.spi.session.Session;
import io.flatbed.plugin.database.table.DeliveryTransaction;
import java.io.IOException;
import java.sql.SQLException;
import java.util.Optional;

/**
 * The session of a lookup. It is the delivery's own where the lookup makes rows, or comes after a
 * sink or lookup whose rows it must see. Otherwise it is another, which works while the delivery's
 * loads.
 */
record LookupSession(Session session, String workName, Optional<DeliveryTransaction> transaction) {
  static LookupSession of(Lookup options, Context context) throws IOException {
    if (options.missing() == Lookup.Missing.CREATE
        || DeliveryTransaction.exists(options.connection(), context)) {
      DeliveryTransaction transaction = DeliveryTransaction.of(options.connection(), context);
      return new LookupSession(
          transaction.session(), transaction.admitGuest(), Optional.of(transaction));
    }
    return new LookupSession(
        context
            .passScope()
            .share(new Object(), Session.class, Pool.of(options.connection(), context)::open),
        "flatbed_lookup",
        Optional.empty());
  }

  /** Does some work, and then frees whatever a session of its own has locked. */
  <R> R call(String doing, Pool.Work<R> work) throws IOException {
    synchronized (session) {
      try {
        R result = work.on(session);
        if (transaction.isEmpty()) {
          session.commit();
        }
        return result;
      } catch (SQLException e) {
        throw session.failure(doing, e);
      }
    }
  }
}
