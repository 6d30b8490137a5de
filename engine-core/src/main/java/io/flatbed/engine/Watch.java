package io.flatbed.engine;

import java.util.List;
import java.util.Map;

/** Delivers the files of some feeds as they arrive. */
public interface Watch {
  /**
   * Returns once it is cancelled and every feed has stopped. No feed holds up another. Each has its
   * pipeline's lock only while it has work, tries again after a failure, and is read anew when its
   * files are edited.
   */
  void run(Cancellation cancellation) throws InterruptedException;

  /** Like {@link Project#status}, on the connections that it keeps. Any thread may ask. */
  List<FeedStatus> status();

  /** For each feed that had a file waiting at its latest look, why. Any thread may ask. */
  Map<String, String> waiting();
}
