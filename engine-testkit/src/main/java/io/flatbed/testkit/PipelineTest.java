package io.flatbed.testkit;

import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A JUnit 5 test with a fresh {@link TestFeed} for each method. */
public abstract class PipelineTest {
  /** See {@link TestFeed#INBOX}. */
  protected static final String INBOX = TestFeed.INBOX;

  /** See {@link TestFeed#TO_FILE}. */
  protected static final String TO_FILE = TestFeed.TO_FILE;

  /** The feed. */
  @SuppressWarnings("NullAway.Init") // JUnit calls makeFeed first.
  protected TestFeed feed;

  /** For a test. */
  protected PipelineTest() {}

  @BeforeEach
  final void makeFeed(@TempDir Path folder) {
    feed = new TestFeed(folder);
  }
}
