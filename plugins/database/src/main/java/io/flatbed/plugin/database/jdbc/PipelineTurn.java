package io.flatbed.plugin.database.jdbc;

import io.flatbed.api.Context;
import io.flatbed.api.option.Named;
import io.flatbed.plugin.database.spi.Database;
import io.flatbed.plugin.database.spi.session.Pool;
import io.flatbed.plugin.database.spi.session.Session;
import java.io.IOException;
import java.sql.SQLException;

/**
 * Makes the hosts that run one query pipeline take turns, so that each sees what the one before
 * committed. A turn lasts to the end of the run, since a notifier may be what marks the rows as
 * sent.
 */
public final class PipelineTurn {
  private record Key(String connection) {}

  private PipelineTurn() {}

  /** Waits for the pipeline's turn. A connection of its own holds it. */
  public static void take(Named<Database> database, Context context) throws IOException {
    Pool pool = Pool.of(database, context);
    Session holder = context.runScope().share(new Key(database.name()), Session.class, pool::open);
    try {
      holder.executeAll(holder.dialect().lock("turn of " + context.pipeline()));
    } catch (SQLException e) {
      throw holder.failure("waiting for another host that runs this pipeline", e);
    }
    // A host that died in its turn may have a commit still on the way.
    pool.run("waiting for another host's commit", session -> holdUntilCommit(session, context));
  }

  /** Has the next turn wait for the end of this session's transaction. */
  public static void holdUntilCommit(Session session, Context context) throws SQLException {
    session.executeAll(session.dialect().lock("delivery of " + context.pipeline()));
  }
}
