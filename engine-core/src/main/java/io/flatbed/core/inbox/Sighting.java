package io.flatbed.core.inbox;

import io.flatbed.api.report.Outcome;
import io.flatbed.core.support.FileNames;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * What became of a file that stays where the glob finds it.
 *
 * @param problems a digest of what was wrong with it
 */
public record Sighting(
    String file,
    FileStamp stamp,
    String delivery,
    Outcome outcome,
    String problems,
    @Nullable String rejectFile) {
  /** A file that the pipeline itself put where the glob finds it. */
  public static Sighting ofOwnOutput(Path file, FileStamp stamp, String delivery) {
    return new Sighting(FileNames.store(file), stamp, delivery, Outcome.LOADED, "", null);
  }

  /** Whether this is {@link #ofOwnOutput}, which not even {@code --force} picks up. */
  public boolean isOwnOutput() {
    return problems.isEmpty();
  }
}
