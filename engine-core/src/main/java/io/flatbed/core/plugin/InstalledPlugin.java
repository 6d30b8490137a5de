package io.flatbed.core.plugin;

import java.nio.file.Path;

/** A plugin that has started. */
public record InstalledPlugin(String id, String version, Path path) {}
