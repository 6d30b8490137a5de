package io.flatbed.engine;

import java.util.List;
import java.util.concurrent.Future;

/**
 * Other processes that take some of a delivery's work. They must see the installation, the
 * pipeline's folder and its files at the same paths as this one does.
 */
public interface Cluster {
  /**
   * Has each assignment given to {@link Engine#work} somewhere. It does no harm if one is worked on
   * twice, or is broken off.
   *
   * @return an answer for each, in their order. It is cancelled if they are no longer wanted.
   */
  Future<List<String>> submit(List<String> assignments);
}
