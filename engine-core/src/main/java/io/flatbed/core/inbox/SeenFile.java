package io.flatbed.core.inbox;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.flatbed.api.report.Outcome;
import io.flatbed.api.store.FileVersion;
import io.flatbed.api.store.StoredFile;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * What became of a file that stays where the glob finds it.
 *
 * @param problems a digest of what was wrong with it
 * @param database the address of the one that it went to; format 1 did not say
 */
public record SeenFile(
    Path file,
    @JsonProperty("stamp") FileVersion version,
    String delivery,
    Outcome outcome,
    String problems,
    @Nullable String rejectFile,
    @Nullable String database) {
  /** A file that the pipeline itself put where the glob finds it. */
  public static SeenFile ofOwnOutput(StoredFile file, String delivery) {
    return new SeenFile(file.path(), file.version(), delivery, Outcome.LOADED, "", null, null);
  }

  /** The same, of a database that has turned out to hold its delivery. */
  public SeenFile in(@Nullable String otherDatabase) {
    return new SeenFile(file, version, delivery, outcome, problems, rejectFile, otherDatabase);
  }

  /** Whether this is {@link #ofOwnOutput}, which not even {@code --force} picks up. */
  public boolean isOwnOutput() {
    return problems.isEmpty();
  }
}
