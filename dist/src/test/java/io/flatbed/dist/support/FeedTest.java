package io.flatbed.dist.support;

import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A test with a fresh feed. */
public abstract class FeedTest {
  protected static final String INBOX = Feed.INBOX;
  protected static final String TO_FILE = Feed.TO_FILE;

  protected Feed feed;

  @BeforeEach
  final void makeFeed(@TempDir Path folder) {
    feed = new Feed(folder);
  }
}
