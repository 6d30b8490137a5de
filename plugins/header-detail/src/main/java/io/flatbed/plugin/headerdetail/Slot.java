package io.flatbed.plugin.headerdetail;

import org.jspecify.annotations.Nullable;

/**
 * A placeholder that the sink fills itself, and for a total the condition that its rows must meet.
 */
record Slot(String name, @Nullable String when) {}
