package io.flatbed.dist.support;

import org.junit.jupiter.params.Parameter;

/** A suite that is given each of some {@link TestDatabase}s in turn. */
public abstract class OnDatabase extends FeedTest {
  /** How a {@code MethodSource} that picks the databases starts. */
  public static final String THOSE = "io.flatbed.dist.support.TestDatabase#";

  @Parameter protected TestDatabase database;

  /**
   * Makes tables, each given as {@code name (columns)}, parents first. A bare name is only dropped.
   */
  protected final void tables(String... definitions) {
    database.tables(feed, definitions);
  }
}
