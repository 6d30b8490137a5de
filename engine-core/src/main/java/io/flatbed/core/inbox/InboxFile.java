package io.flatbed.core.inbox;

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
    Path path, FileStamp stamp, Map<String, String> values, @Nullable Path marker, boolean named) {}
