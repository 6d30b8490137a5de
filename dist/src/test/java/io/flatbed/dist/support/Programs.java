package io.flatbed.dist.support;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Assumptions;

/** Programs that the tests need, and that a machine may lack. */
final class Programs {
  static final boolean AS_ROOT = System.getProperty("user.name").equals("root");

  private Programs() {}

  /** Skips the test if a program is missing, except in CI, where that is a failure. */
  static void require(boolean installed, String remedy) {
    assertThat(installed || !Boolean.parseBoolean(System.getenv("CI"))).as(remedy).isTrue();
    if (!installed) {
      System.err.println("Skipped: " + remedy);
    }
    Assumptions.assumeTrue(installed, remedy);
  }
}
