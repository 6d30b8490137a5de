package io.flatbed.dist.support;

import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** A suite that runs once on each {@link TestDatabase}. */
@ParameterizedClass(name = "{0}")
@MethodSource("io.flatbed.dist.support.TestDatabase#all")
public abstract class DatabaseTest extends FeedTest {
  @Parameter protected TestDatabase database;

  /**
   * Makes tables, each given as {@code name (columns)}, parents first. A bare name is only dropped.
   */
  protected final void tables(String... definitions) {
    database.tables(feed, definitions);
  }
}
