/** Reads YAML into a tree that keeps every scalar as typed, with its line. */
@NullMarked
package io.flatbed.core.config.yaml;

import org.jspecify.annotations.NullMarked;
