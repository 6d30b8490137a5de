package io.flatbed.api.commit;

import io.flatbed.api.SinkWriter;
import java.io.IOException;
import java.nio.file.Path;

/** Makes files under hidden names, which the engine syncs and renames when it commits. */
public interface OutputFiles {
  /**
   * Makes an empty hidden file that will become {@code target}. The sink may open it as often as it
   * likes, and must have closed it by the end of {@link SinkWriter#close}.
   *
   * @param overwrite whether a different file at the target may be replaced
   */
  Path stage(Path target, boolean overwrite) throws IOException;

  /** Has a file deleted when the delivery commits. */
  void remove(Path obsolete);
}
