package io.flatbed.api.store;

import java.nio.file.Path;

/** A file as it was when it was listed. */
public record StoredFile(Path path, FileVersion version) {}
