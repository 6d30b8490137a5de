package io.flatbed.core.inbox;

import io.flatbed.api.store.FileVersion;
import io.flatbed.api.store.StoredFile;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A file that is to be delivered.
 *
 * @param values its {@code ${file...}} placeholders
 * @param marker its {@code ready} file, which goes where it goes
 * @param named whether the command line named it, rather than the glob
 */
public record InboxFile(
    StoredFile stored, Map<String, String> values, @Nullable Path marker, boolean named) {
  public Path path() {
    return stored.path();
  }

  public FileVersion version() {
    return stored.version();
  }
}
