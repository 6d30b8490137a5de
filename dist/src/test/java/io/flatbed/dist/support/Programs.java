package io.flatbed.dist.support;

import org.junit.jupiter.api.Assumptions;

/** Programs that the tests need, and that a machine may lack. */
final class Programs {
  static final boolean AS_ROOT = System.getProperty("user.name").equals("root");

  private Programs() {}

  /**
   * Skips the test if a program is missing. {@link SkipSummary} tells of that, and in CI it is a
   * failure.
   */
  static void require(boolean installed, String remedy) {
    Assumptions.assumeTrue(installed, remedy);
  }
}
